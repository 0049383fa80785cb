/* Lets a program finish in good order when it is asked to stop, as with Ctrl-C. */
#ifndef IO_SYSTEM_PROGRAM_INTERRUPT_H
#define IO_SYSTEM_PROGRAM_INTERRUPT_H

#include <stdbool.h>

/* From now on such a request is only noted. */
void interrupt_catch(void);

/* Returns whether one has come. */
bool interrupt_is_pending(void);

#endif
