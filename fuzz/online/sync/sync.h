/* The parts of the third scenario, in which accounts' progress is compared with a model. */
#ifndef FUZZ_ONLINE_SYNC_SYNC_H
#define FUZZ_ONLINE_SYNC_SYNC_H

#include "fuzz/online/sync/model.h"

/* Prints a line if SIMULATE_TRACE is set. */
PRINTF_LIKE(1, 2)
void trace(const char *format, ...);

/* operator.c */

/* Replaces the store in a folder with a backup of another. */
void copy_store(const char *from, const char *to);

/* Starts a server on disk, whose title may lack its awards and some boards. */
void operator_begin(void);

/* Provisions, changes a rule, revokes, makes a backup or restores one. */
void operator_step(void);

/* Provisions whatever is still lacking. */
void operator_finish(void);

/* checks.c */

typedef void fact_visitor(struct model_fact *fact, const struct event *event);

/* Visits each rating and stat report in the server's log, with the model's fact for it. */
void visit_server_log(fact_visitor *visit);

/* Once all is synced, this compares the server with the model. */
void check_server(void);

/* Tells the model how far the server has corrected its clock. Games keep such times past a restore.
 */
void note_corrections(void);

/* After that, these compare what a game shows. */
void check_progress(playlog_client *client, uint32_t person);
void check_boards(playlog_client *client);

#endif
