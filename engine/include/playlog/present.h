/**
 * @file What an adapter for input needs of a game that draws the Guide itself.
 */
#ifndef PLAYLOG_PRESENT_H
#define PLAYLOG_PRESENT_H

/**
 * Shows one frame while the game waits for a dialog's answer: it draws the frozen game, then the
 * Guide, and presents them. It must use no other part of playlog.
 */
typedef void playlog_present(void *user);

#endif
