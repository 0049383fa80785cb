/* The rounds of ranked matches, in which a rating counts only if most machines report the same. */
#ifndef SERVICE_RULES_PROGRESS_ARBITRATION_H
#define SERVICE_RULES_PROGRESS_ARBITRATION_H

#include "service/rules/call.h"

/* For those who are in the match now. */
void open_round(struct call *call, struct span match, uint32_t revision);
void end_round(struct call *call, struct span match);

/* The round of the argument `arbitration`, in which the caller must have played. */
enum wire_code find_round(const struct call *call, const struct round_event **round);

/* Empty if the gamer did not play in it. */
struct span machine_in_round(const struct round_event *round, gamer_id gamer);

/* Files the call's entries for arbitrated boards, unless its machine has reported otherwise. */
enum wire_code file_report(struct call *call, const struct round_event *round);

/* `named` may be NULL. */
enum wire_code resolve_due_rounds(struct call *call, const struct round_event *named);

#endif
