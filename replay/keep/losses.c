#include "replay/keep/losses.h"

#include "replay/output/output.h"

#include <inttypes.h>

void put_losses(struct json_writer *json, const struct salvage_report *report)
{
    json_put_uint(json_key(json, "lost"), report->lost_events);
    json_begin_array(json_key(json, "lostRanges"));
    for (uint32_t i = 0; i < report->lost.count; i++) {
        json_begin_object(json);
        json_put_uint(json_key(json, "first"), report->lost.items[i].first);
        json_put_uint(json_key(json, "last"), report->lost.items[i].last);
        json_end_object(json);
    }
    json_end_array(json);
}

void print_losses(const struct salvage_report *report)
{
    for (uint32_t i = 0; i < report->lost.count; i++)
        print_fact("Lost", "positions %" PRIu64 " to %" PRIu64, report->lost.items[i].first,
                   report->lost.items[i].last);
}
