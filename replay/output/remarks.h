/* Shows the remarks about someone's file. */
#ifndef REPLAY_OUTPUT_REMARKS_H
#define REPLAY_OUTPUT_REMARKS_H

#include "io/files/remarks.h"

/* As text, they are lines under the heading. As JSON, they are an array with all of their keys. */
void show_remarks(const char *heading, const char *member, const struct remarks *remarks);

#endif
