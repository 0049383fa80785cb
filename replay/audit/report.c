/* The command audit, and its two plain forms: tables and JSON. */
#include "replay/audit/lines.h"
#include "replay/commands.h"
#include "replay/output/progress.h"
#include "replay/output/table.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static void put_provenance(struct json_writer *json, const struct audit *audit,
                           const struct provenance *from, bool is_known)
{
    json_put_string(json_key(json, "gamertag"), names_get(&audit->state->gamers, from->gamer));
    json_put_string(json_key(json, "key"), audit_text(audit, from->key));
    json_put_uint(json_key(json, "position"), from->position);
    json_put_text(json_key(json, "source"), award_source_words.words[from->source]);
    if (from->is_revoked)
        json_put_string(json_key(json, "revokedFor"), audit_text(audit, from->reason));
    if (!is_known) return;
    const struct audited_session *session = &audit->sessions.items[from->session];
    json_put_text(json_key(json, "session"), session_id_hex(&session->id).text);
    json_put_string(json_key(json, "gameVersion"), audit_text(audit, session->game_version));
    json_put_string(json_key(json, "catalog"), audit_text(audit, session->catalog));
}

static void put_awards(struct json_writer *json, const struct audit *audit, bool revoked)
{
    json_begin_array(json);
    for (uint32_t i = 0; i < audit->awards.count; i++) {
        const struct audited_award *it = &audit->awards.items[i];
        if (it->from.is_revoked != revoked) continue;
        json_begin_object(json);
        put_provenance(json, audit, &it->from, it->is_known);
        json_put_int(json_key(json, "earnedTicks"), it->from.time);
        json_put_bool(json_key(json, "localTime"), it->from.local_time);
        if (it->from.source == PLAYLOG_SOURCE_RULE && it->is_known) {
            json_put_string(json_key(json, "stat"), audit_text(audit, it->stat));
            json_put_int(json_key(json, "threshold"), it->threshold);
            json_put_int(json_key(json, "value"), it->value);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_ratings(struct json_writer *json, const struct audit *audit)
{
    json_begin_array(json);
    for (uint32_t i = 0; i < audit->ratings.count; i++) {
        const struct audited_rating *it = &audit->ratings.items[i];
        json_begin_object(json);
        put_provenance(json, audit, &it->from, true);
        json_put_int(json_key(json, "ticks"), it->from.time);
        json_put_int(json_key(json, "mode"), it->mode);
        json_put_int(json_key(json, "rating"), it->rating);
        if (it->delivery != DELIVERY_NONE)
            json_put_text(json_key(json, "delivery"), delivery_words.words[it->delivery]);
        if (it->delivery == DELIVERY_REFUSED)
            json_put_string(json_key(json, "refusedWith"), audit_text(audit, it->refusal));
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_findings(struct json_writer *json, const struct audit *audit)
{
    json_begin_array(json);
    for (uint32_t i = 0; i < audit->findings.count; i++) {
        const struct finding *it = &audit->findings.items[i];
        json_begin_object(json);
        json_put_text(json_key(json, "kind"), finding_words.words[it->kind]);
        json_put_string(json_key(json, "gamertag"), names_get(&audit->state->gamers, it->gamer));
        json_put_string(json_key(json, "key"), audit_text(audit, it->key));
        json_put_uint(json_key(json, "position"), it->position);
        json_put_string(json_key(json, "message"), audit_text(audit, it->evidence));
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_audit(const struct audit *audit)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    put_awards(json_key(json, "awards"), audit, false);
    put_awards(json_key(json, "revoked"), audit, true);
    if (audit->board.data) put_ratings(json_key(json, "ratings"), audit);
    put_findings(json_key(json, "findings"), audit);
    json_end_object(json);
    end_document();
}

static void print_section(const struct audit *audit, enum section section)
{
    static const enum style styles[CELL_COUNT] = {[CELL_GAMERTAG] = ACCENT,
                                                  [CELL_KEY] = GOOD,
                                                  [CELL_SESSION] = NOTABLE,
                                                  [CELL_CATALOG] = FAINT};
    struct table_column columns[CELL_COUNT];
    for (enum cell cell = 0; cell < CELL_COUNT; cell++)
        columns[cell] = (struct table_column){
            cell_infos[cell].heading, cell_infos[cell].is_number ? ALIGN_RIGHT : ALIGN_LEFT};

    struct table table = TABLE_OF(columns);
    for (uint32_t i = 0; i < section_size(audit, section); i++) {
        struct line line;
        line_at(audit, section, i, &line);
        for (enum cell cell = 0; cell < CELL_COUNT; cell++) {
            enum style style = line.is_revoked ? FAINT : styles[cell];
            if (cell == CELL_NOTE && section == SECTION_FINDINGS) style = BAD;
            table_add(&table, style, "%.*s", SPAN_PRINT(line.cells[cell]));
        }
    }
    table_print(&table);
}

static void print_summary(const struct audit *audit)
{
    uint32_t awards = awards_in_effect(audit);
    print(BOLD, "%" PRIu32 " award%s, ", awards, plural(awards));
    if (audit->board.data)
        print(BOLD, "%" PRIu32 " rating%s, ", audit->ratings.count, plural(audit->ratings.count));
    print_line(BOLD, "%" PRIu32 " finding%s", audit->findings.count, plural(audit->findings.count));
}

static playlog_result write_html(const struct audit *audit, const char *path, playlog_error *error)
{
    struct buffer page = {0};
    put_audit_html(&page, audit);
    playlog_result result = page.failed ? fail_no_memory(error)
                                        : file_replace(path, buffer_span(&page), UNSYNCED, error);
    buffer_free(&page);
    return result;
}

static playlog_result present(const struct options *options, const struct audit *audit,
                              playlog_error *error)
{
    if (options->html) TRY(write_html(audit, options->html, error));
    if (options->json) {
        put_audit(audit);
    } else if (options->csv) {
        print_audit_csv(audit);
    } else if (options->html) {
        print_summary(audit);
    } else {
        print_section(audit, SECTION_AWARDS);
        print_section(audit, SECTION_RATINGS);
        print_summary(audit);
        print_section(audit, SECTION_FINDINGS);
    }
    return PLAYLOG_OK;
}

static playlog_result show_audit(const struct invocation *call, struct store *store,
                                 playlog_error *error)
{
    struct audit audit = {store->history.log, &store->state, .board = span_of(call->options.board)};
    if (call->options.html) TRY(store_check_output(store, call->options.html, error));
    if (call->arguments[0]) {
        struct gamer gamer;
        TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
        audit.gamer = gamer.id ? gamer.id : GAMER_PROVISIONAL;
    }
    progress_start("Auditing", 0);
    playlog_result result = audit_run(&audit, error);
    progress_stop();
    if (result == PLAYLOG_OK) result = present(&call->options, &audit, error);
    audit_free(&audit);
    return result;
}

playlog_result command_audit(const struct invocation *call, playlog_error *error)
{
    if (call->options.json && call->options.csv)
        return fail_usage(error, "give --json or --csv, not both");
    return read_state(call, show_audit, error);
}
