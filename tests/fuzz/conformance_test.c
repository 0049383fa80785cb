#include "service/executor/conformance.h"
#include "tests/support/sandbox.h"

TestSuite(conformance, .timeout = TIMEOUT_SECONDS);

static bool list_conforms(int64_t claimed, uint32_t items, enum event_type type)
{
    struct arguments arguments = {0};
    arguments_add(&arguments, ARG_participants, (struct argument_event){.number = claimed});
    for (uint32_t i = 0; i < items; i++)
        arguments_add_item(&arguments, &(struct event){.type = type});
    bool conforms = arguments_conform(&arguments, operation_named(span_of("sessions.join")));
    arguments_free(&arguments);
    return conforms;
}

Test(conformance, a_recorded_list_must_have_the_items_that_it_claims)
{
    cr_expect(list_conforms(2, 2, EVENT_argument));
    cr_expect_not(list_conforms(3, 2, EVENT_argument));
    cr_expect_not(list_conforms(-1, 2, EVENT_argument));
    cr_expect_not(list_conforms(5, 5, EVENT_argument));
    cr_expect_not(list_conforms(2, 2, EVENT_entry));
}
