/* Creates many accounts from a file, in one transaction: all of them, or none. */
#ifndef SERVICE_ADMIN_IMPORT_H
#define SERVICE_ADMIN_IMPORT_H

#include "service/admin/plan.h"

/* Reads and checks the file that the plan names. */
enum wire_code import_prepare(struct admin_plan *plan);

/* Returns whether the plan is an import whose passwords have yet to be hashed. */
bool import_has_passwords(const struct admin_plan *plan);
enum wire_code import_hash_passwords(struct admin_plan *plan);

/* Refuses the import if one of its names is taken, and changes nothing. */
enum wire_code import_check_names(struct admin_plan *plan, struct executor *executor);

/* Creates the accounts. A refusal fails the transaction. */
enum wire_code import_run(struct admin_plan *plan, struct executor *executor);

/* Wipes and frees an import, which may be NULL. */
void import_free(struct account_import *import);

#endif
