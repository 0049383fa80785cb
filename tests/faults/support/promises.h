/* A promise is what a call of a traced run has made certain, from some point of the trace on. */
#ifndef TESTS_FAULTS_SUPPORT_PROMISES_H
#define TESTS_FAULTS_SUPPORT_PROMISES_H

#include "tests/faults/support/game.h"

/* This path is within the run's directory, and later within each image. */
#define STORE "saves/store"
#define BACKUP "backups/store"

/* Promises all of the log's history so far. */
void promise_history(struct log *log);

/* Promises that history, the award, and the gamer's profile in the roster. */
void promise_award(struct log *log, const char *gamertag, const char *key);

void promise_backup(struct digest head);

/* Erases a gamer. That voids the promises to them, and once done promises that the name is gone. */
void promise_to_forget(const char *gamertag);

uint32_t promises_made(void);

/* Checks the promises made up to a point against its image, which is the working directory. */
void require_promises_kept(uint32_t point);

#endif
