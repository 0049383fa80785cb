/**
 * @file playlog: sign-in, achievements, stats, leaderboards, presence and a Guide for games.
 *
 * These rules hold for every call, unless it says otherwise:
 * - Thread: a client is used by one thread at a time. Clients are independent of each other.
 * - Ownership: arguments are copied. Text is UTF-8.
 * - Errors: any call may give PLAYLOG_INVALID_ARGUMENT or PLAYLOG_NO_MEMORY, and one that takes a
 *   gamer PLAYLOG_SIGNED_OUT. playlog_last_error() then has the message.
 * - Only a call that says "Blocks" waits for the disk or the network. For an account, so do the
 *   plain forms of reading achievements, boards and profiles.
 */
#ifndef PLAYLOG_H
#define PLAYLOG_H

#include <playlog/accounts.h>
#include <playlog/achievements.h>
#include <playlog/avatars.h>
#include <playlog/client.h>
#include <playlog/cna.h>
#include <playlog/gamers.h>
#include <playlog/guide.h>
#include <playlog/leaderboards.h>
#include <playlog/matches.h>
#include <playlog/online.h>
#include <playlog/replay.h>
#include <playlog/reports.h>
#include <playlog/voice.h>

#endif
