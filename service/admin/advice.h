/* Why the rules have refused a step of an order, and what to do about it. */
#ifndef SERVICE_ADMIN_ADVICE_H
#define SERVICE_ADMIN_ADVICE_H

#include "service/admin/order.h"

/* Sets the order's advice. It is for the turn in which the call was refused with this code. */
void advise_on_refusal(struct order *order, const struct call *call, enum wire_code code);

#endif
