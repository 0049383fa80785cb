#include "io/log/erasure/redactor.h"

#include "events/columns.h"
#include "events/dependence.h"
#include "events/remote_names.h"
#include "io/json/reader.h"
#include "io/json/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void redactor_free(struct redactor *redactor)
{
    names_free(&redactor->gamers);
    names_free(&redactor->gamertags);
    names_free(&redactor->sessions);
    names_free(&redactor->with_keyboard);
    names_free(&redactor->with_sign_in);
    buffer_free(&redactor->typed);
    names_free(&redactor->account_ids);
    free(redactor->accounts.items);
    buffer_free(&redactor->events.bytes);
    *redactor = (struct redactor){0};
}

bool redactor_has(const struct redactor *redactor, gamer_id gamer)
{
    return names_find(&redactor->gamers, (struct span){(const char *)&gamer, sizeof gamer}) != 0;
}

bool redactor_add(struct redactor *redactor, gamer_id gamer, struct span name)
{
    if (name.size > 0 && !names_intern(&redactor->gamertags, shown_gamertag(name))) return false;
    return names_intern(&redactor->gamers, (struct span){(const char *)&gamer, sizeof gamer}) != 0;
}

struct substitute {
    char text[PROTOCOL_ID_DIGITS + 1];
};

/* A server's accounts need ids that differ, so the gamer's number takes the id's place. */
static struct substitute substitute_for(gamer_id gamer)
{
    struct substitute id;
    (void)snprintf(id.text, sizeof id.text, "%0*" PRIx32, PROTOCOL_ID_DIGITS, gamer);
    return id;
}

static bool learn_account_id(struct redactor *redactor, gamer_id gamer, struct span id)
{
    if (id.size != PROTOCOL_ID_DIGITS || names_find(&redactor->account_ids, id) ||
        span_equal(id, span_of(substitute_for(gamer).text)))
        return true;
    if (!array_reserve(&redactor->accounts, 1) || !names_add(&redactor->account_ids, id))
        return false;
    array_push(&redactor->accounts, gamer);
    return true;
}

static bool is_in_word(char c)
{
    char lower = ascii_lower(c);
    return (lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9');
}

static bool has_word(struct span text, struct span word)
{
    for (size_t at = 0, end = word.size; end <= text.size; at++, end++) {
        if ((at == 0 || !is_in_word(text.data[at - 1])) &&
            (end == text.size || !is_in_word(text.data[end])) &&
            span_equal_ignoring_case((struct span){text.data + at, word.size}, word))
            return true;
    }
    return false;
}

static bool has_gamertag(const struct redactor *redactor, struct span text)
{
    for (uint32_t i = 1; i <= names_count(&redactor->gamertags); i++) {
        if (has_word(text, names_get(&redactor->gamertags, i))) return true;
    }
    return false;
}

static bool mentions_gamertag(const struct redactor *redactor, const struct event *event)
{
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        if (field->type != FIELD_text && field->type != FIELD_key) continue;
        const struct span *text = event_field_const(event, field);
        if (has_gamertag(redactor, *text)) return true;
    }
    return false;
}

/* Nothing shows who typed while nobody had signed in, so it may have been the erased gamer. */
static bool learn_anonymous_sessions(struct redactor *redactor)
{
    for (uint32_t i = 1; i <= names_count(&redactor->with_keyboard); i++) {
        struct span session = names_get(&redactor->with_keyboard, i);
        if (!names_find(&redactor->with_sign_in, session) &&
            !names_intern(&redactor->sessions, session))
            return false;
    }
    return true;
}

/* A gamertag is typed a letter at a time, so no single action has it. */
static bool learn_typing(struct redactor *redactor, struct span session, struct span text)
{
    put_bytes(&redactor->typed, text.data, text.size);
    if (text.size > 0) return !redactor->typed.failed;
    bool is_theirs = has_gamertag(redactor, buffer_span(&redactor->typed));
    buffer_rewind(&redactor->typed, 0);
    return !is_theirs || names_intern(&redactor->sessions, session);
}

/* A dialog may mention someone by a display name too. */
static bool learn_name(struct redactor *redactor, gamer_id gamer, struct span name)
{
    return name.size == 0 || !redactor_has(redactor, gamer) ||
           names_intern(&redactor->gamertags, name);
}

static bool shows_erased_gamer(const struct redactor *redactor, const struct event *event)
{
    return (is_appearance(event) || is_dependence(event)) &&
           redactor_has(redactor, event_gamer(event));
}

bool redactor_learn(struct redactor *redactor, const struct commit *commit,
                    const struct event *event)
{
    struct span session = session_id_span(&commit->session);
    bool is_theirs = shows_erased_gamer(redactor, event);
    switch (event->type) {
    case EVENT_sign_in:
        if (event->refusal == PLAYLOG_OK && !names_intern(&redactor->with_sign_in, session))
            return false;
        break;
    case EVENT_account:
        return !is_theirs || learn_account_id(redactor, event->account.gamer, event->account.id);
    case EVENT_member_row:
        if (is_theirs &&
            !learn_account_id(redactor, event->member_row.gamer, event->member_row.user))
            return false;
        break;
    case EVENT_omitted: /* A merge leaves out an erased gamer's events, and so their sign-in too. */
        is_theirs = commit->is_merged;
        break;
    case EVENT_display_name:
        return learn_name(redactor, event->display_name.gamer, event->display_name.text);
    case EVENT_display_name_row:
        return learn_name(redactor, event->display_name_row.gamer, event->display_name_row.text);
    case EVENT_guide_keyboard:
        if (!names_intern(&redactor->with_keyboard, session)) return false;
        is_theirs = mentions_gamertag(redactor, event);
        break;
    case EVENT_guide_action:
        return learn_typing(redactor, session, event->guide_action.text);
    case EVENT_erasure:
        return learn_anonymous_sessions(redactor);
    default:
        break;
    }
    return !is_theirs || names_intern(&redactor->sessions, session);
}

/* An action goes whole, because the moves on the on-screen keyboard spell the text too. */
bool is_session_text(const struct event *event)
{
    return event->type == EVENT_guide_message_box || event->type == EVENT_guide_keyboard ||
           event->type == EVENT_guide_action || event->type == EVENT_mark ||
           event->type == EVENT_crash || event->type == EVENT_match_rating;
}

bool may_have_text(const struct event *event)
{
    switch (event->type) {
    case EVENT_rating:
        return event->rating.columns.size > 0;
    case EVENT_imported_rating:
        return event->imported_rating.columns.size > 0;
    case EVENT_account_rating:
        return event->account_rating.columns.size > 0;
    case EVENT_rank_row:
        return event->rank_row.columns.size > 0;
    case EVENT_friend_row:
        return event->friend_row.presence.size > 0;
    case EVENT_held_rating:
    case EVENT_released_rating:
    case EVENT_award_revocation:
    case EVENT_rating_revocation:
    case EVENT_account_report:
    case EVENT_profile_row:
    case EVENT_display_name:
    case EVENT_display_name_row:
    case EVENT_roster_avatar:
    case EVENT_avatar_change:
    case EVENT_account_avatar:
    case EVENT_avatar_row:
    case EVENT_member_row:
    case EVENT_request: /* Each of a server's facts is in a commit with its request. */
        return true;
    default:
        return is_session_text(event);
    }
}

static void drop_text_columns(struct span *columns, struct buffer *kept)
{
    struct reader reader = reader_of(*columns);
    struct span rest = *columns;
    for (playlog_column column; columns_next(&reader, &column); rest = reader_rest(&reader)) {
        if (column.type != PLAYLOG_COLUMN_STRING && column.type != PLAYLOG_COLUMN_STREAM)
            put_bytes(kept, rest.data, rest.size - reader.left);
    }
    *columns = buffer_span(kept);
}

static bool is_personal_argument(struct span name)
{
    return span_equal(name, span_of("gameDefaults")) || span_equal(name, span_of("description")) ||
           span_equal(name, span_of("flatAvatar"));
}

void drop_personal_text(struct event *event)
{
    static const struct span none = {"", 0};
    switch (event->type) {
    case EVENT_award_revocation:
        event->award_revocation.reason = none;
        break;
    case EVENT_rating_revocation:
        event->rating_revocation.reason = none;
        break;
    case EVENT_account_report:
        event->account_report.entries = span_of("[]");
        break;
    case EVENT_profile_row:
        event->profile_row.picture = none;
        event->profile_row.motto = none;
        event->profile_row.region = none;
        break;
    case EVENT_display_name:
        event->display_name.text = none;
        break;
    case EVENT_display_name_row:
        event->display_name_row.text = none;
        break;
    case EVENT_friend_row:
        event->friend_row.presence = none;
        break;
    case EVENT_roster_avatar:
        event->roster_avatar.avatar = event->roster_avatar.description = none;
        break;
    case EVENT_avatar_change:
        event->avatar_change.avatar = none;
        break;
    case EVENT_account_avatar:
        event->account_avatar.avatar = event->account_avatar.description = none;
        break;
    case EVENT_avatar_row:
        event->avatar_row.avatar = event->avatar_row.description = none;
        break;
    case EVENT_served_avatar:
        event->served_avatar.avatar = event->served_avatar.description = none;
        break;
    case EVENT_account:
        event->account.defaults = none;
        break;
    case EVENT_argument:
        if (is_personal_argument(event->argument.name)) event->argument.text = none;
        break;
    default:
        break;
    }
}

static void drop_own_text(struct event *event, struct buffer *scratch)
{
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        if (field->type == FIELD_columns) drop_text_columns(event_field(event, field), scratch);
    }
    drop_personal_text(event);
}

static bool has_account_id(const struct redactor *redactor, struct span text)
{
    for (uint32_t i = 1; i <= names_count(&redactor->account_ids); i++) {
        if (span_find(text, names_get(&redactor->account_ids, i)) != SIZE_MAX) return true;
    }
    return false;
}

/* A Ranked game's report has rows for all who played. */
static void drop_reported_rows(const struct redactor *redactor, struct span *entries,
                               struct buffer *kept)
{
    if (!has_account_id(redactor, *entries)) return;
    struct json_document document;
    playlog_error error;
    if (json_parse(*entries, "a report", (struct json_options){0}, &document, &error) !=
        PLAYLOG_OK) {
        kept->failed = error.result == PLAYLOG_NO_MEMORY;
        *entries = span_of("[]");
        return;
    }
    struct json_writer json = json_writer_of(kept, JSON_COMPACT);
    json_begin_array(&json);
    for (const struct json *row = json_first(document.root); row; row = json_next(row)) {
        struct span id = {0};
        json_get_string(json_member(row, "userId"), &id);
        if (!has_account_id(redactor, id)) json_put_value(&json, row);
    }
    json_end_array(&json);
    json_document_free(&document);
    *entries = buffer_span(kept);
}

/* A part that names no gamer belongs to the caller, or to the user whom an operator has named. */
static void redact_parts(const struct redactor *redactor, gamer_id owner, struct span *parts,
                         struct buffer *out)
{
    struct encoder kept = {.bytes = *out};
    struct buffer scratch = {0};
    bool has_memory = true;
    struct decoder decoder = decoder_of(*parts);
    for (struct event part; has_memory && decoder_next(&decoder, &part);) {
        if (part.type == EVENT_argument && span_equal(part.argument.name, span_of("username")))
            owner = (gamer_id)part.argument.number;
        gamer_id gamer = event_gamer(&part);
        buffer_rewind(&scratch, 0);
        if (redactor_has(redactor, gamer ? gamer : owner)) drop_own_text(&part, &scratch);
        has_memory = !scratch.failed && encoder_put(&kept, &part);
    }
    buffer_free(&scratch);
    *out = kept.bytes;
    out->failed = !has_memory;
    if (!decoder.reader.failed) *parts = buffer_span(out);
}

/* The event may point into `scratch` afterwards. */
static void redact_event(const struct redactor *redactor, bool is_their_session,
                         struct event *event, struct buffer *scratch)
{
    buffer_rewind(scratch, 0);
    if (is_session_text(event) && (is_their_session || mentions_gamertag(redactor, event)))
        *event =
            (struct event){.type = EVENT_omitted, .time = event->time, .update = event->update};
    else if (event->type == EVENT_request)
        redact_parts(redactor, event->request.gamer, &event->request.arguments, scratch);
    else if (event->type == EVENT_round_report)
        redact_parts(redactor, 0, &event->round_report.entries, scratch);
    else if (redactor_has(redactor, event_gamer(event)))
        drop_own_text(event, scratch);
    else if (event->type == EVENT_account_report)
        drop_reported_rows(redactor, &event->account_report.entries, scratch);
}

bool redactor_finds(const struct redactor *redactor, const struct event *event)
{
    if (shows_erased_gamer(redactor, event)) return true;
    struct buffer scratch = {0};
    struct event redacted = *event;
    redact_event(redactor, false, &redacted, &scratch);
    bool is_found = scratch.failed || !event_equal(event, &redacted);
    buffer_free(&scratch);
    return is_found;
}

/* An id may stand in any reply or argument. Its substitute is as long, so no size changes. */
static bool replace_account_ids(const struct redactor *redactor, struct buffer *events)
{
    bool is_changed = false;
    for (uint32_t i = 0; i < redactor->accounts.count; i++) {
        struct span id = names_get(&redactor->account_ids, i + 1);
        size_t done = 0;
        for (size_t found;
             (found = span_find((struct span){events->data + done, events->size - done}, id)) !=
             SIZE_MAX;) {
            memcpy(events->data + done + found, substitute_for(redactor->accounts.items[i]).text,
                   id.size);
            done += found + id.size;
            is_changed = true;
        }
    }
    return is_changed;
}

playlog_result redactor_apply(struct redactor *redactor, struct commit *commit, bool *is_changed)
{
    struct span session = session_id_span(&commit->session);
    bool is_their_session = names_find(&redactor->sessions, session) != 0;
    bool has_typed = is_their_session && names_find(&redactor->with_keyboard, session);
    struct buffer scratch = {0};
    bool has_memory = true;
    *is_changed = false;
    encoder_reset(&redactor->events);
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; has_memory && decoder_next(&decoder, &event);) {
        struct event redacted = event;
        redact_event(redactor, is_their_session, &redacted, &scratch);
        /* The checksum covers a dialog's answer, and would confirm a guess of it. */
        if (has_typed && event.type == EVENT_delivery) redacted.delivery.checksum = 0;
        has_memory = !scratch.failed && encoder_put(&redactor->events, &redacted);
        *is_changed |= !event_equal(&event, &redacted);
    }
    buffer_free(&scratch);
    if (!has_memory) return PLAYLOG_NO_MEMORY;
    if (redactor->events.count != commit->count) return PLAYLOG_DAMAGED;
    *is_changed |= replace_account_ids(redactor, &redactor->events.bytes);
    if (*is_changed) commit->events = buffer_span(&redactor->events.bytes);
    return PLAYLOG_OK;
}
