/* What the calls of a traced run have made certain, and from which point of the trace on. */
#ifndef TESTS_FAULTS_SUPPORT_PROMISES_H
#define TESTS_FAULTS_SUPPORT_PROMISES_H

#include "tests/faults/support/game.h"

/* Within the run's directory, and later within each image. */
#define STORE "saves/store"
#define BACKUP "backups/store"

/* All of the log's history so far. */
void promise_history(struct log *log);

/* That too, the award, and the gamer's profile in the roster. */
void promise_award(struct log *log, const char *gamertag, const char *key);

void promise_backup(struct digest head);

/* Erases a gamer. That voids the promises to them, and once done promises that the name is gone. */
void promise_to_forget(const char *gamertag);

uint32_t promises_made(void);

/* For the image of a point, which is the working directory. */
void require_promises_kept(uint32_t point);

#endif
