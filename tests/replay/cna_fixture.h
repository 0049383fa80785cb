/*
 * CNA's files and a client to import them into. JSON is given with ' for ", which spares the
 * backslashes. The source is the folder "cna" of the sandbox.
 */
#ifndef TESTS_REPLAY_CNA_FIXTURE_H
#define TESTS_REPLAY_CNA_FIXTURE_H

#include "tests/support/sandbox.h"

#include <playlog/playlog.h>

#define AWARDS "cna/GamerServices/achievements/"
#define BOARDS "cna/GamerServices/leaderboards/"

#define ONE_AWARD "{'achievements':[{'earnedTicks':7,'key':'moored'}]}"
#define ONE_ROW "{'entries':[{'gamertag':'Ash','rating':1}]}"

void write_json(const char *path, const char *json);
void expect_json_file(const char *path, const char *json);

/* Declares boards for the clients that are opened later. */
void declare_boards(const char *json);

/* Opens a client of the game "skiff". NULL opens its default store. */
playlog_client *open_skiff(const char *directory);

/* Imports, and requires success. The report lasts until the next import. */
const playlog_cna_report *import_from(playlog_client *client, const char *directory);

/* These three texts last until the next call of any of them. */

/* All awards in log order, as "Ash/moored@7 ". A time in UTC ends in Z. */
const char *awards_of(playlog_client *client);

/* A board's current season in rank order, as "Ash=1 ". */
const char *rows_of(playlog_client *client, const char *board, int32_t mode);

/* The stored columns of a gamer's row in mode 0, as JSON with ' for ". */
const char *columns_of(playlog_client *client, const char *board, const char *gamertag);

void expect_counts(playlog_cna_counts counts, uint64_t added, uint64_t present, uint64_t kept);
void expect_problem(const playlog_cna_report *report, uint32_t index, playlog_cna_loss loss,
                    uint32_t entry, const char *cause);

#endif
