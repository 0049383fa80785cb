/* The positions that damage has taken, as verify and salvage show them. */
#ifndef REPLAY_RECOVERY_LOSSES_H
#define REPLAY_RECOVERY_LOSSES_H

#include "engine/recovery/salvage.h"
#include "io/json/writer.h"

/* As members of an object. */
void put_losses(struct json_writer *json, const struct salvage_report *report);
void print_losses(const struct salvage_report *report);

void put_note_losses(struct json_writer *json, const struct note_losses *losses);
void print_note_losses(const struct note_losses *losses);

#endif
