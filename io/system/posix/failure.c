#include "io/system/failure.h"

#include <stdio.h>
#include <string.h>

struct failure_text failure_text(int failure)
{
    struct failure_text reason;
    (void)snprintf(reason.text, sizeof reason.text, "%s", strerror(failure));
    return reason;
}
