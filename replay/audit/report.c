/* The command audit, and its two plain forms: tables and JSON. */
#include "replay/audit/forms.h"
#include "replay/commands.h"
#include "replay/output/table.h"

/* `rating` is NULL for an award. */
static void emit_provenance(const struct audit *audit, const struct provenance *from, bool is_known,
                            const struct audited_rating *rating)
{
    emit(string, "gamertag", names_get(&audit->state->gamers, from->gamer));
    emit(string, "key", audit_text(audit, from->key));
    emit(uint, "position", from->position);
    emit(text, "source", provenance_source(from));
    if (from->profile) emit(string, "profile", names_get(&audit->state->gamers, from->profile));
    if (from->is_revoked) emit(string, "revokedFor", audit_text(audit, from->reason));
    if (!is_known) return;
    if (from->received) emit(int, "receivedTicks", from->received);
    const struct audited_session *session = &audit->sessions.items[from->session];
    emit(text, "session", session_id_hex(&session->id).text);
    emit(uint, "sequence", from->sequence);
    emit(string, "gameVersion",
         rating ? version_of_rating(audit, rating) : audit_text(audit, session->game_version));
    emit(string, "catalog", audit_text(audit, session->catalog));
}

static void emit_awards(const struct audit *audit, bool revoked)
{
    begin_array(revoked ? "revoked" : "awards");
    for (uint32_t i = 0; i < audit->awards.count; i++) {
        const struct audited_award *it = &audit->awards.items[i];
        if (it->from.is_revoked != revoked) continue;
        begin_object(NULL);
        emit_provenance(audit, &it->from, it->is_known, NULL);
        emit(int, "earnedTicks", it->from.time);
        emit(bool, "localTime", it->from.local_time);
        if (it->granted_by) {
            emit(string, "grantedBy", audit_text(audit, it->granted_by));
            emit(string, "grantedFor", audit_text(audit, it->grant_reason));
        }
        if (it->from.source == PLAYLOG_SOURCE_RULE && it->is_known) {
            emit(string, "stat", audit_text(audit, it->stat));
            emit(decimal, "threshold", it->threshold);
            emit(decimal, "value", it->value);
        }
        end_object();
    }
    end_array();
}

static void emit_ratings(const struct audit *audit)
{
    begin_array("ratings");
    for (uint32_t i = 0; i < audit->ratings.count; i++) {
        const struct audited_rating *it = &audit->ratings.items[i];
        begin_object(NULL);
        emit_provenance(audit, &it->from, true, it);
        emit(int, "ticks", it->from.time);
        emit(int, "mode", it->mode);
        emit(int, "rating", it->rating);
        if (it->delivery != DELIVERY_NONE)
            emit(text, "delivery", delivery_words.words[it->delivery]);
        if (it->delivery == DELIVERY_REFUSED)
            emit(string, "refusedWith", audit_text(audit, it->refusal));
        if (it->status != SYNC_OK)
            emit(text, "unranked", sync_status_words.words[it->status]);
        else if (it->is_reset)
            emit(text, "unranked", "reset");
        else if (it->is_banned)
            emit(text, "unranked", "banned");
        if (it->proof || it->needs_proof) emit(text, "verdict", verdict_of_rating(it));
        if (it->proof && it->proof->verdict != VERDICT_PENDING) {
            emit(string, "verdictReason", it->proof->reason);
            emit(string, "verdictVersion", it->proof->game_version);
        }
        end_object();
    }
    end_array();
}

static void emit_findings(const struct audit *audit)
{
    begin_array("findings");
    for (uint32_t i = 0; i < audit->findings.count; i++) {
        const struct finding *it = &audit->findings.items[i];
        begin_object(NULL);
        emit(text, "kind", finding_words.words[it->kind]);
        emit(string, "gamertag", names_get(&audit->state->gamers, it->about.gamer));
        emit(string, "key", audit_text(audit, it->about.key));
        emit(uint, "position", it->about.position);
        emit(string, "message", audit_text(audit, it->evidence));
        end_object();
    }
    end_array();
}

static void emit_audit(const struct audit *audit)
{
    begin_object(NULL);
    emit_awards(audit, false);
    emit_awards(audit, true);
    if (audit->board.data) emit_ratings(audit);
    emit_findings(audit);
    end_object();
}

static void print_section(const struct audit *audit, enum audit_section section)
{
    static const enum output_style styles[CELL_COUNT] = {[CELL_GAMERTAG] = ACCENT,
                                                         [CELL_KEY] = GOOD,
                                                         [CELL_SESSION] = NOTABLE,
                                                         [CELL_CATALOG] = FAINT};
    struct table_column columns[CELL_COUNT];
    for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++)
        columns[cell] = (struct table_column){
            cell_infos[cell].heading, cell_infos[cell].is_number ? ALIGN_RIGHT : ALIGN_LEFT};

    struct output_table table = TABLE_OF(columns);
    for (uint32_t i = 0; i < section_size(audit, section); i++) {
        struct audit_row row;
        audit_row_at(audit, section, i, &row);
        for (enum audit_cell cell = 0; cell < CELL_COUNT; cell++) {
            enum output_style style = row.is_revoked ? FAINT : styles[cell];
            if (cell == CELL_NOTE && section == SECTION_FINDINGS) style = BAD;
            table_add(&table, style, "%.*s", SPAN_PRINT(row.cells[cell]));
        }
    }
    table_print(&table);
}

static void print_summary(const struct audit *audit)
{
    print(BOLD, "%s, ", counted(awards_in_effect(audit), "award").text);
    if (audit->board.data || audit->ratings_checked > 0)
        print(BOLD, "%s, ", counted(audit->ratings_checked, "rating").text);
    print_line(BOLD, "%s", counted(audit->findings.count, "finding").text);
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
        emit_audit(audit);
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
    struct audit audit = {store->history.log, &store->state, .board = span_of(call->options.board),
                          .server = &store->server};
    if (call->options.html) TRY(store_check_output(store, call->options.html, error));
    if (call->arguments[0]) {
        struct gamer gamer;
        TRY(store_find_gamer(store, call->arguments[0], &gamer, error));
        audit.gamer = gamer.id ? gamer.id : GAMER_PROVISIONAL;
    }
    playlog_result result = WITH_PROGRESS("Auditing", audit_run(&audit, error));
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
