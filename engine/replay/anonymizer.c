#include "engine/replay/anonymizer.h"

#include "events/columns.h"
#include "events/dependence.h"
#include "io/log/erasure/redactor.h"
#include "projections/image.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define ALIAS_STEM "Someone"

void anonymizer_free(struct anonymizer *anonymizer)
{
    names_free(&anonymizer->known);
    names_free(&anonymizer->kept);
    names_free(&anonymizer->replaced);
    free(anonymizer->numbers.items);
    buffer_free(&anonymizer->columns);
}

static void know_text(struct anonymizer *anonymizer, struct span text)
{
    if (text.size > 0 && !names_intern(&anonymizer->known, text)) anonymizer->failed = true;
    if (text.size > anonymizer->known_size_max) anonymizer->known_size_max = text.size;
}

void anonymizer_know(struct anonymizer *anonymizer, const struct names *gamers,
                     const struct display_names *display_names)
{
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++)
        know_text(anonymizer, shown_gamertag(names_get(gamers, gamer)));
    for (uint32_t i = 0; i < display_names->all.count; i++)
        know_text(anonymizer, span_of(display_names->all.items[i].name.text));
}

static void keep_text(struct anonymizer *anonymizer, struct span text)
{
    if (text.size > 0 && !names_intern(&anonymizer->kept, text)) anonymizer->failed = true;
}

void anonymizer_keep(struct anonymizer *anonymizer, struct span name)
{
    keep_text(anonymizer, shown_gamertag(name));
}

static bool is_kept(const struct anonymizer *anonymizer, struct span name)
{
    return anonymizer->keeps_all || name.size == 0 ||
           names_find_any_case(&anonymizer->kept, shown_gamertag(name));
}

static bool is_in_word(struct span text, size_t at)
{
    if (at >= text.size) return false;
    char lower = ascii_lower(text.data[at]);
    return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
}

/*
 * A game that puts a name from a board into a dialog must find that name there in a replay, or it
 * would make another call.
 */
static void keep_mentions(struct anonymizer *anonymizer, struct span text)
{
    for (size_t start = 0; start < text.size; start++) {
        if (start > 0 && is_in_word(text, start - 1)) continue;
        struct span piece = {text.data + start, 1};
        for (; piece.size <= anonymizer->known_size_max && start + piece.size <= text.size;
             piece.size++) {
            if (!is_in_word(text, start + piece.size) &&
                names_find_any_case(&anonymizer->known, piece))
                keep_text(anonymizer, piece);
        }
    }
}

static void keep_mentions_in_call(struct anonymizer *anonymizer, const struct event *event)
{
    if (event->type == EVENT_mark) keep_mentions(anonymizer, event->mark.name);
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        if (field->type != FIELD_text && field->type != FIELD_columns) continue;
        const struct span *value = event_field_const(event, field);
        if (field->type == FIELD_text) {
            if (event_family(event) == FAMILY_GUIDE) keep_mentions(anonymizer, *value);
            continue;
        }
        struct reader reader = reader_of(*value);
        for (playlog_column column; columns_next(&reader, &column);) {
            if (column.type == PLAYLOG_COLUMN_STRING)
                keep_mentions(anonymizer, (struct span){column.data, column.size});
        }
    }
}

void anonymizer_learn(struct anonymizer *anonymizer, const struct input *own)
{
    const struct event *event = &own->event;
    bool is_call = event_infos[event->type].origin == ORIGIN_CALL;
    bool is_renaming = event->type == EVENT_display_name && !event->display_name.is_from_roster;
    if (is_call || is_renaming || event->type == EVENT_member_row || is_dependence(event) ||
        event->type == EVENT_sign_in_refusal)
        anonymizer_keep(anonymizer, own->gamertag);
    know_text(anonymizer, shown_gamertag(own->gamertag));
    if (event->type == EVENT_display_name) know_text(anonymizer, event->display_name.text);
    if (event->type == EVENT_display_name_row) know_text(anonymizer, event->display_name_row.text);
    if (event->type == EVENT_crash) keep_mentions(anonymizer, event->crash.trace);
    if (is_call) keep_mentions_in_call(anonymizer, event);
}

/* It is no shorter than the gamertag, as a long name may be what made the game fail. */
static struct remote_name alias_numbered(uint32_t number, struct span gamertag)
{
    struct remote_name alias;
    size_t size = span_truncate(gamertag, SHOWN_GAMERTAG_MAX).size;
    int digits = size > strlen(ALIAS_STEM) ? (int)(size - strlen(ALIAS_STEM)) : 1;
    (void)snprintf(alias.text, sizeof alias.text, ALIAS_STEM "%0*" PRIu32, digits, number);
    return alias;
}

/* Returns the gamertag's number in `replaced`, or 0 if memory ran out. */
static uint32_t find_or_replace(struct anonymizer *anonymizer, struct span gamertag)
{
    uint32_t found = names_find(&anonymizer->replaced, gamertag);
    if (found) return found;
    if (!array_reserve(&anonymizer->numbers, 1) || !names_add(&anonymizer->replaced, gamertag))
        return 0;
    do {
        anonymizer->last_number++;
    } while (is_kept(anonymizer, span_of(alias_numbered(anonymizer->last_number, gamertag).text)));
    array_push(&anonymizer->numbers, anonymizer->last_number);
    return anonymizer->numbers.count;
}

/* Names that differ only in case may be one gamer's, so their made-up names differ in that way. */
static struct remote_name alias_of(struct anonymizer *anonymizer, struct span gamertag)
{
    uint32_t own = find_or_replace(anonymizer, gamertag);
    anonymizer->failed |= own == 0;
    if (own == 0) return alias_numbered(0, gamertag);
    uint32_t first = names_next_any_case(&anonymizer->replaced, gamertag, 0);
    uint32_t variant = 0;
    for (uint32_t it = first; it != own; variant++)
        it = names_next_any_case(&anonymizer->replaced, gamertag, it);

    struct remote_name alias = alias_numbered(anonymizer->numbers.items[first - 1], gamertag);
    for (size_t i = 0; i < sizeof ALIAS_STEM - 1; i++) {
        if (variant >> i & 1) alias.text[i] ^= 'a' ^ 'A';
    }
    return alias;
}

struct span anonymize_name(struct anonymizer *anonymizer, struct span name,
                           struct remote_name *room)
{
    if (is_kept(anonymizer, name)) return name;
    *room = alias_of(anonymizer, shown_gamertag(name));
    struct remote_name gamertag = *room;
    char key[ACCOUNT_KEY_DIGITS + 1] = "";
    /* One gamertag may have accounts on several servers, which must stay apart. */
    if (is_account_name(name))
        (void)snprintf(key, sizeof key, "%0*" PRIx32, ACCOUNT_KEY_DIGITS,
                       find_or_replace(anonymizer, name));
    if (key[0] || is_stranger_name(name))
        *room = remote_name_of(span_of(gamertag.text), span_of(key));
    return span_of(room->text);
}

/* The columns stay, in their sizes, since a game may count on finding them. */
static void mask_columns(struct span columns)
{
    struct reader reader = reader_of(columns);
    for (playlog_column column; columns_next(&reader, &column);) {
        if (column.type == PLAYLOG_COLUMN_STRING) memset((char *)column.data, '*', column.size);
        if (column.type == PLAYLOG_COLUMN_STREAM) memset((char *)column.data, 0, column.size);
    }
}

static struct span *columns_of(struct event *event)
{
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        if (field->type == FIELD_columns) return event_field(event, field);
    }
    return NULL;
}

void anonymize_event(struct anonymizer *anonymizer, struct event *event, struct span name,
                     bool is_own)
{
    if (!is_own && is_session_text(event)) {
        *event =
            (struct event){.type = EVENT_omitted, .time = event->time, .update = event->update};
        return;
    }
    if (is_kept(anonymizer, name)) return;
    if (event->type == EVENT_display_name &&
        names_find(&anonymizer->kept, event->display_name.text))
        return;
    if (event->type == EVENT_display_name_row &&
        names_find(&anonymizer->kept, event->display_name_row.text))
        return;
    if (event->type == EVENT_member_row) event->member_row.user = span_of("");
    drop_personal_text(event);

    struct span *columns = columns_of(event);
    if (!columns) return;
    buffer_rewind(&anonymizer->columns, 0);
    put_bytes(&anonymizer->columns, columns->data, columns->size);
    anonymizer->failed |= anonymizer->columns.failed;
    *columns = buffer_span(&anonymizer->columns);
    mask_columns(*columns);
}

void anonymize_gamers(struct anonymizer *anonymizer, const struct names *gamers,
                      struct names *anonymous)
{
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++) {
        struct remote_name room;
        struct span name = anonymize_name(anonymizer, names_get(gamers, gamer), &room);
        anonymizer->failed |= !names_add(anonymous, name);
    }
}

static void mask_outbox_entry(const struct outbox_entry *entry)
{
    if (entry->kind == OUTBOX_RATING) mask_columns(entry->rating.columns);
    if (entry->kind == OUTBOX_REPORT && entry->report.json.size >= 2) {
        char *json = (char *)entry->report.json.data;
        memset(json, ' ', entry->report.json.size);
        json[0] = '[';
        json[1] = ']';
    }
}

static void mask_state(const struct anonymizer *anonymizer, struct state *state)
{
    const struct names *gamers = &state->gamers;
    for (uint32_t i = 0; i < state->boards.all.count; i++) {
        const struct board *board = &state->boards.all.items[i];
        for (uint32_t row = 0; row < board->rows.count; row++) {
            struct span columns = board_columns(board, row);
            if (columns.size > 0 &&
                !is_kept(anonymizer, names_get(gamers, board_gamer(board, row))))
                mask_columns(columns);
        }
    }
    for (uint32_t i = 0; i < state->display_names.all.count; i++) {
        struct named_profile *it = &state->display_names.all.items[i];
        if (!is_kept(anonymizer, names_get(gamers, it->gamer)) &&
            !names_find(&anonymizer->kept, span_of(it->name.text)))
            it->name = display_name_of(span_of(""), it->name.renamed);
    }
    for (uint32_t i = 0; i < state->avatars.all.count; i++) {
        struct account_avatar *it = &state->avatars.all.items[i];
        if (!is_kept(anonymizer, names_get(gamers, it->gamer)))
            it->kept = (struct kept_avatar){.stamp = it->kept.stamp};
    }
    for (uint32_t i = 0; i < state->roster.count; i++) {
        struct profile *it = &state->roster.profiles[i];
        if (!is_kept(anonymizer, span_of(it->gamertag))) it->avatar = (struct kept_avatar){0};
    }
    for (const struct outbox_entry *it = NULL; (it = outbox_next(&state->outbox, 0, it));) {
        if (!is_kept(anonymizer, names_get(gamers, it->gamer))) mask_outbox_entry(it);
    }
    struct event held;
    for (struct decoder all = held_all(&state->held); decoder_next(&all, &held);) {
        if (!is_kept(anonymizer, names_get(gamers, held.held_rating.gamer)))
            mask_columns(held.held_rating.columns);
    }
}

void anonymize_image(struct anonymizer *anonymizer, struct state *state, struct buffer *image)
{
    mask_state(anonymizer, state);
    struct names gamers = state->gamers;
    struct roster roster = state->roster;
    state->gamers = (struct names){0};
    anonymize_gamers(anonymizer, &gamers, &state->gamers);
    for (uint32_t i = 0; i < roster.count; i++) {
        struct remote_name room;
        struct span name = anonymize_name(anonymizer, span_of(roster.profiles[i].gamertag), &room);
        char *gamertag = state->roster.profiles[i].gamertag;
        (void)snprintf(gamertag, sizeof roster.profiles[i].gamertag, "%.*s", SPAN_PRINT(name));
    }
    if (!anonymizer->failed) anonymizer->failed = !image_encode(state, image);
    names_free(&state->gamers);
    state->gamers = gamers;
    state->roster = roster;
}
