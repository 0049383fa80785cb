/* The commands that only read. Each writes the plan's result, and costs only as much as it lists.
 */
#ifndef SERVICE_ADMIN_VIEWS_H
#define SERVICE_ADMIN_VIEWS_H

#include "service/admin/plan.h"

enum wire_code list_accounts(struct admin_plan *plan, struct executor *executor);
enum wire_code search_accounts(struct admin_plan *plan, struct executor *executor);
enum wire_code view_account(struct admin_plan *plan, struct executor *executor);
enum wire_code list_reports(struct admin_plan *plan, struct executor *executor);
enum wire_code list_actions(struct admin_plan *plan, struct executor *executor);

#endif
