#include "replay/inspect/event_line.h"

#include "io/json/event_json.h"
#include "replay/inspect/event_fields.h"
#include "replay/output/output.h"

#include <inttypes.h>

enum {
    TYPE_WIDTH = 16,
    GAP = 2
};

static struct span find_gamertag(const void *gamers, gamer_id gamer)
{
    return names_get(gamers, gamer);
}

void put_event_line(const struct logged_event *logged, const struct names *gamers)
{
    struct json_writer json = begin_json_line();
    json_put_uint(json_key(&json, "position"), logged->position);
    json_put_event_members(&json, &logged->event, (struct gamertag_lookup){find_gamertag, gamers});
    json_put_text(json_key(&json, "session"), session_id_hex(&logged->commit->session).text);
    json_put_uint(json_key(&json, "sequence"), logged->sequence);
    json_put_int(json_key(&json, "stampTicks"), logged->commit->stamp);
    end_json_line(&json);
}

static size_t digits_in(uint64_t number)
{
    size_t digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

static void print_after_gap(enum output_style style, struct span text)
{
    if (text.size == 0) return;
    print_spaces(GAP);
    print_span(style, text);
}

/* Prints the event's type, and returns how many columns that takes. */
static size_t print_type(const struct event *event)
{
    struct camel_name type = camel_case(event_infos[event->type].name);
    if (event->refusal == PLAYLOG_OK)
        return print_span(event_is_fact(event) ? GOOD : PLAIN, span_of(type.text));
    size_t width = print_span(BAD, span_of(REFUSED_TYPE " "));
    return width + print_span(BAD, span_of(type.text));
}

void print_event(struct buffer *fields, const struct event *event, struct span gamertag)
{
    buffer_rewind(fields, 0);
    put_event_fields(fields, event);
    if (fields->failed) output_fail_no_memory();

    size_t width = print_type(event);
    if (width < TYPE_WIDTH) print_spaces(TYPE_WIDTH - width);
    print_after_gap(ACCENT, gamertag);
    print_after_gap(PLAIN, buffer_span(fields));
    if (event->refusal != PLAYLOG_OK)
        print_after_gap(BAD, span_of(playlog_result_name(event->refusal)));
    end_line();
}

void print_event_line(struct event_printer *printer, const struct logged_event *logged)
{
    const struct event *event = &logged->event;
    print(PLAIN, "%*" PRIu64, (int)digits_in(printer->last_position), logged->position);
    print_after_gap(FAINT, span_of(time_text(event->time).text));
    print_after_gap(NOTABLE, span_of(short_session_id(&logged->commit->session).text));
    print_spaces(GAP);
    print_event(&printer->fields, event, names_get(printer->gamers, event_gamer(event)));
}
