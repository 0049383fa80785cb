#include "io/system/program/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t is_pending;

/* Windows forgets a handler once it has run. */
static void note_request(int number)
{
    is_pending = 1;
    (void)signal(number, note_request);
}

void interrupt_catch(void)
{
    (void)signal(SIGINT, note_request);
    (void)signal(SIGTERM, note_request);
}

bool interrupt_is_pending(void)
{
    return is_pending;
}
