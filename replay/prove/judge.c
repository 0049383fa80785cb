#include "replay/prove/judge.h"

#include "engine/replay/ghost.h"
#include "events/columns.h"
#include "io/system/program/interrupt.h"
#include "io/system/program/sandbox.h"

#include <inttypes.h>

enum {
    EVIDENCE_SIZE_MAX = GHOST_FILE_SIZE_MAX + (2 << 20),
    ERRORS_SIZE_MAX = 1 << 20,
};

/* The files of one run. The build can write only in `home`. */
struct run_files {
    struct path scratch;
    struct path home;
    struct path recording;
    struct path errors;
    struct path evidence;
};

static playlog_result make_files(struct run_files *files, struct span recording,
                                 playlog_error *error)
{
    const char *scratch = files->scratch.text;
    TRY(path_format(&files->home, error, "%s/home", scratch));
    TRY(path_format(&files->recording, error, "%s/run.playlog", scratch));
    TRY(path_format(&files->errors, error, "%s/home/errors", scratch));
    TRY(path_format(&files->evidence, error, "%s/home/evidence", scratch));
    TRY(directory_create(files->home.text, error));
    return file_replace(files->recording.text, recording, UNSYNCED, error);
}

static playlog_result run_build(const struct build *build, const struct run_files *files,
                                uint64_t sequence, struct child_end *end, playlog_error *error)
{
    struct path set[5];
    TRY(path_format(&set[0], error, "PLAYLOG_REPLAY=%s", files->recording.text));
    TRY(path_format(&set[1], error, EVIDENCE_VARIABLE "=%s", files->evidence.text));
    TRY(path_format(&set[2], error, EVIDENCE_AT_VARIABLE "=%" PRIu64, sequence));
    TRY(path_format(&set[3], error, "HOME=%s", files->home.text));
    TRY(path_format(&set[4], error, "TMPDIR=%s", files->home.text));
    const char *variables[COUNT_OF(set) + 1] = {NULL};
    for (size_t i = 0; i < COUNT_OF(set); i++)
        variables[i] = set[i].text;

    struct sandbox sandbox = {variables,          files->home.text,       build->store,
                              files->errors.text, build->timeout_seconds, build->memory_mib};
    struct sandbox_end ended;
    int failure = sandbox_run(build->command, &sandbox, &ended);
    *end = ended.child;
    if (interrupt_is_pending()) return fail(error, PLAYLOG_INVALID_OPERATION, "interrupted");
    if (failure == 0) return PLAYLOG_OK;
    if (!ended.lacking) return fail_system(error, failure, "run", build->command[0]);
    playlog_error cause;
    (void)fail_system(&cause, failure, "give the game", ended.lacking);
    return fail(error, PLAYLOG_NOT_SUPPORTED,
                "%s. A recording is never run unconfined; prove needs Linux 5.12 or later, where "
                "this user may make user namespaces",
                cause.message);
}

/* Words how the build ended, with the last line of its standard error. */
static void describe_end(const struct run_files *files, struct child_end end, playlog_error *text)
{
    struct buffer errors = {0};
    file_read(files->errors.text, ERRORS_SIZE_MAX, &errors, text);
    struct span line = span_trim(buffer_span(&errors));
    while (line.size > 0 && line.data[line.size - 1] == '\n')
        line.size--;
    for (size_t at; (at = span_find(line, span_of("\n"))) != SIZE_MAX;)
        line = (struct span){line.data + at + 1, line.size - at - 1};
    const char *colon = line.size > 0 ? ": " : "";
    if (end.has_timed_out)
        error_format(text, PLAYLOG_OK, "it was still running at the --timeout%s%.*s", colon,
                     SPAN_PRINT(line));
    else if (child_crash_name(end))
        error_format(text, PLAYLOG_OK, "it crashed with %s%s%.*s", child_crash_name(end), colon,
                     SPAN_PRINT(line));
    else
        error_format(text, PLAYLOG_OK, "it exited with status %d%s%.*s", end.exit_status, colon,
                     SPAN_PRINT(line));
    buffer_free(&errors);
}

/* A server keeps a single as a double, if its operator has declared the column. */
static bool is_same_column(playlog_column made, const playlog_column *claimed)
{
    if (made.type == PLAYLOG_COLUMN_SINGLE && claimed->type == PLAYLOG_COLUMN_DOUBLE)
        made.type = PLAYLOG_COLUMN_DOUBLE;
    return strcmp(made.name, claimed->name) == 0 && made.type == claimed->type &&
           made.integer == claimed->integer && made.real == claimed->real &&
           span_equal((struct span){made.data, made.size},
                      (struct span){claimed->data, claimed->size});
}

static bool are_same_columns(struct span made, struct span claimed)
{
    struct reader own = reader_of(made);
    struct reader others = reader_of(claimed);
    playlog_column other;
    for (playlog_column column; columns_next(&own, &column);) {
        if (!columns_next(&others, &other) || !is_same_column(column, &other)) return false;
    }
    return !own.failed && others.left == 0;
}

/* Returns how the rating that the game made differs from the claim, or NULL. */
static const char *find_mismatch(const struct evidence *made, const struct claim_event *claim,
                                 struct span gamertag)
{
    if (!span_equal(made->gamertag, gamertag)) return "the recording is another account's";
    if (!span_equal(session_id_span(&made->session), claim->session))
        return "the recording is another session's";
    if (!span_equal(made->board, claim->rated_as) || made->mode != claim->mode)
        return "the game rated another board";
    if (made->rating != claim->rating) return "the game made another rating";
    return are_same_columns(made->columns, claim->columns) ? NULL : "the game gave other columns";
}

static void weigh_evidence(const struct claim_event *claim, struct span gamertag,
                           struct judgement *it)
{
    static const struct {
        enum proof_verdict verdict;
        const char *reason;
    } meanings[EVIDENCE_KINDS] = {
        [EVIDENCE_BEGUN] = {VERDICT_UNDECIDED, "the game did not get as far as the rating"},
        [EVIDENCE_RATED] = {VERDICT_PROVEN, ""},
        [EVIDENCE_DIFFERS] = {VERDICT_REFUTED, "the game departs from the recording"},
        [EVIDENCE_ENDED] = {VERDICT_REFUTED, "the recording ends without the game's rating"},
        [EVIDENCE_DAMAGED] = {VERDICT_REFUTED, "the recording is no valid bundle"},
        [EVIDENCE_OTHER_VERSION] = {VERDICT_UNDECIDED, "it needs another version's build"},
        [EVIDENCE_CLOSED] = {VERDICT_UNDECIDED, "the game quit before the rating"},
        [EVIDENCE_FAILED] = {VERDICT_UNDECIDED, "the replay failed"},
    };
    const struct evidence *evidence = &it->evidence;
    it->verdict = meanings[evidence->kind].verdict;
    it->reason = meanings[evidence->kind].reason;
    if (evidence->detail.size > 0)
        error_format(&it->detail, PLAYLOG_OK, "%.*s", SPAN_PRINT(evidence->detail));
    if (evidence->kind != EVIDENCE_RATED) return;

    it->detail = (playlog_error){0};
    const char *mismatch = find_mismatch(evidence, claim, gamertag);
    if (!mismatch) return;
    it->verdict = VERDICT_REFUTED;
    it->reason = mismatch;
    error_format(&it->detail, PLAYLOG_OK, "the replay gave %.*s %" PRId64 " on %.*s",
                 SPAN_PRINT(evidence->gamertag), evidence->rating, SPAN_PRINT(evidence->board));
}

static playlog_result read_evidence(const struct build *build, const struct run_files *files,
                                    struct judgement *it, playlog_error *error)
{
    playlog_result result = file_read(files->evidence.text, EVIDENCE_SIZE_MAX, &it->bytes, error);
    if (result == PLAYLOG_NO_MEMORY) return result;
    if (result == PLAYLOG_OK && evidence_get(buffer_span(&it->bytes), &it->evidence))
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_OPERATION,
                "%s never opened the recording; %s. It must call playlog_open without "
                "PLAYLOG_NO_REPLAY_VARIABLE, and start within --memory",
                build->command[0], it->detail.message);
}

playlog_result judge_claim(const struct build *build, const struct claim_event *claim,
                           struct span gamertag, struct span recording, struct judgement *judgement,
                           playlog_error *error)
{
    struct run_files files;
    struct child_end end;
    *judgement = (struct judgement){0};
    TRY(directory_create_scratch(&files.scratch, error));
    playlog_result result = make_files(&files, recording, error);
    if (result == PLAYLOG_OK) result = run_build(build, &files, claim->sequence, &end, error);
    if (result == PLAYLOG_OK) {
        judgement->has_timed_out = end.has_timed_out;
        describe_end(&files, end, &judgement->detail);
        result = read_evidence(build, &files, judgement, error);
    }
    if (result == PLAYLOG_OK) weigh_evidence(claim, gamertag, judgement);
    directory_remove_tree(files.scratch.text);
    return result;
}
