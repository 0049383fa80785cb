/* Creates many accounts from a file, in one transaction: all of them, or none. */
#ifndef SERVICE_ADMIN_IMPORT_H
#define SERVICE_ADMIN_IMPORT_H

#include "service/admin/plan.h"

/* Reads and checks the file that the plan names. */
enum wire_code import_prepare(struct admin_plan *plan);

/* Hashes the passwords. That is slow, so it first checks that no name is taken. */
enum wire_code import_hash_passwords(struct admin_plan *plan, struct executor *executor);

/* Creates the accounts. A refusal fails the transaction. */
enum wire_code import_run(struct admin_plan *plan, struct executor *executor);

/* Wipes and frees an import, which may be NULL. */
void import_free(struct account_import *import);

#endif
