#include "engine/audit/rows.h"

#include "engine/text/text.h"
#include "projections/service/tables.h"

#include <inttypes.h>
#include <stdio.h>

const struct cell_info cell_infos[CELL_COUNT] = {
    [CELL_POSITION] = {"position", "POSITION", true},
    [CELL_TIME] = {"time", "TIME", false},
    [CELL_RECEIVED] = {"received", "RECEIVED", false},
    [CELL_GAMERTAG] = {"gamertag", "GAMERTAG", false},
    [CELL_KEY] = {"key", "KEY", false},
    [CELL_MODE] = {"mode", "MODE", true},
    [CELL_RATING] = {"rating", "RATING", true},
    [CELL_SOURCE] = {"source", "SOURCE", false},
    [CELL_SESSION] = {"session", "SESSION", false},
    [CELL_VERSION] = {"gameVersion", "VERSION", false},
    [CELL_CATALOG] = {"catalog", "CATALOG", false},
    [CELL_NOTE] = {"note", "NOTE", false},
    [CELL_VERDICT] = {"verdict", "VERDICT", false},
};

uint32_t section_size(const struct audit *audit, enum audit_section section)
{
    if (section == SECTION_AWARDS) return audit->awards.count;
    return section == SECTION_RATINGS ? audit->ratings.count : audit->findings.count;
}

uint32_t awards_in_effect(const struct audit *audit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < audit->awards.count; i++)
        count += !audit->awards.items[i].from.is_revoked;
    return count;
}

const char *verdict_of_rating(const struct audited_rating *rating)
{
    if (!rating->proof) return "noRecording";
    bool is_superseded = !rating->needs_proof && !verdict_is_final(rating->proof->verdict);
    return is_superseded ? "superseded" : verdict_words.words[rating->proof->verdict];
}

/* Only its own version's build proves a run. Until then, its upload's subject names the version. */
struct span version_of_rating(const struct audit *audit, const struct audited_rating *rating)
{
    const struct proof_event *proof = rating->proof;
    if (!proof) return audit_text(audit, audit->sessions.items[rating->from.session].game_version);
    if (proof->verdict == VERDICT_PROVEN) return proof->game_version;
    const struct upload_event *upload =
        FIND_ROW(audit->server->proofs, upload, .id = proof->recording);
    if (!upload || upload->subject.size < RUN_SUBJECT_SIZE) return span_of("");
    return (struct span){upload->subject.data + RUN_SUBJECT_SIZE,
                         upload->subject.size - RUN_SUBJECT_SIZE};
}

PRINTF_LIKE(3, 4)
static void make_cell(struct audit_row *row, enum audit_cell cell, const char *format, ...)
{
    char *text = row->made + row->made_size;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof row->made - row->made_size, format, arguments);
    va_end(arguments);
    row->cells[cell] = span_of(text);
    row->made_size += row->cells[cell].size;
}

static void fill_subject(const struct audit *audit, const struct provenance *from,
                         struct audit_row *row)
{
    make_cell(row, CELL_POSITION, "%" PRIu64, from->position);
    make_cell(row, CELL_TIME, "%s", earned_text(from->time, from->local_time).text);
    row->cells[CELL_GAMERTAG] = names_get(&audit->state->gamers, from->gamer);
    row->cells[CELL_KEY] = audit_text(audit, from->key);
}

static void fill_provenance(const struct audit *audit, const struct provenance *from, bool is_known,
                            struct audit_row *row)
{
    fill_subject(audit, from, row);
    if (from->received)
        make_cell(row, CELL_RECEIVED, "%s", earned_text(from->received, false).text);
    row->cells[CELL_SOURCE] = span_of(provenance_source(from));
    if (is_known) {
        const struct audited_session *session = &audit->sessions.items[from->session];
        make_cell(row, CELL_SESSION, "%s", short_session_id(&session->id).text);
        row->cells[CELL_VERSION] = audit_text(audit, session->game_version);
        row->cells[CELL_CATALOG] = audit_text(audit, session->catalog);
    }
    row->is_revoked = from->is_revoked;
    if (from->is_revoked)
        make_cell(row, CELL_NOTE, "revoked%s%s", from->reason ? ": " : "",
                  audit_text(audit, from->reason).data);
    else if (from->profile)
        make_cell(row, CELL_NOTE, "from the local profile %s",
                  names_get(&audit->state->gamers, from->profile).data);
    else if (from->is_brought)
        make_cell(row, CELL_NOTE, "%s", "from a local profile");
}

static void note_delivery(const struct audit *audit, const struct audited_rating *rating,
                          struct audit_row *row)
{
    static const char *const notes[] = {
        [DELIVERY_QUEUED] = "waits in the outbox",
        [DELIVERY_ACCEPTED] = "accepted by the server",
        [DELIVERY_REFUSED] = "refused by the server with ",
        [DELIVERY_UNKNOWN] = "no answer from the server is recorded",
    };
    if (rating->delivery == DELIVERY_NONE) return;
    make_cell(row, CELL_NOTE, "%s%s", notes[rating->delivery],
              rating->delivery == DELIVERY_REFUSED ? audit_text(audit, rating->refusal).data : "");
}

static void note_status(const struct audited_rating *rating, struct audit_row *row)
{
    static const char *const notes[] = {
        [SYNC_WAITING] = "it waits for its board to be provisioned",
        [SYNC_LATE] = "it came too late for its season",
        [SYNC_OUT_OF_RANGE] = "it is outside the board's bounds",
        [SYNC_FORBIDDEN] = "the board takes only the results of Ranked games",
    };
    if (rating->from.is_revoked) return;
    if (rating->status != SYNC_OK)
        make_cell(row, CELL_NOTE, "does not rank: %s", notes[rating->status]);
    else if (rating->is_reset)
        make_cell(row, CELL_NOTE, "does not rank: %s", "the account's progress was reset since");
    else if (rating->is_banned)
        make_cell(row, CELL_NOTE, "does not rank: %s", "the account is banned from the boards");
}

static void note_proof(const struct audited_rating *rating, struct audit_row *row)
{
    const struct proof_event *proof = rating->proof;
    if (!proof && !rating->needs_proof) return;
    row->cells[CELL_VERDICT] = span_of(verdict_of_rating(rating));
    if (proof && row->cells[CELL_NOTE].size == 0) row->cells[CELL_NOTE] = proof->reason;
}

void audit_row_at(const struct audit *audit, enum audit_section section, uint32_t number,
                  struct audit_row *row)
{
    memset(row->cells, 0, sizeof row->cells);
    row->is_revoked = false;
    row->made_size = 0;
    if (section == SECTION_AWARDS) {
        const struct audited_award *it = &audit->awards.items[number];
        fill_provenance(audit, &it->from, it->is_known, row);
        if (it->granted_by && !it->from.is_revoked)
            make_cell(row, CELL_NOTE, "granted by %s: %s", audit_text(audit, it->granted_by).data,
                      audit_text(audit, it->grant_reason).data);
        if (it->from.source == PLAYLOG_SOURCE_RULE && it->is_known && !it->from.is_revoked)
            make_cell(row, CELL_NOTE, "%s was %s; the rule asks for %s",
                      audit_text(audit, it->stat).data, decimal_text(it->value).text,
                      decimal_text(it->threshold).text);
    } else if (section == SECTION_RATINGS) {
        const struct audited_rating *it = &audit->ratings.items[number];
        make_cell(row, CELL_MODE, "%" PRId32, it->mode);
        make_cell(row, CELL_RATING, "%" PRId64, it->rating);
        fill_provenance(audit, &it->from, true, row);
        note_delivery(audit, it, row);
        note_status(it, row);
        note_proof(it, row);
        row->cells[CELL_VERSION] = version_of_rating(audit, it);
    } else {
        const struct finding *it = &audit->findings.items[number];
        fill_subject(audit, &it->about, row);
        row->cells[CELL_NOTE] = audit_text(audit, it->evidence);
    }
}
