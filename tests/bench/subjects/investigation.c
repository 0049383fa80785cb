/* The commands that look into a store's past or correct it, each on a fresh copy of one store. */
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/sides/tool.h"
#include "tests/bench/subjects/subjects.h"

#include <inttypes.h>

#define COPY "copy"
#define ON_COPY "--store", COPY, "--json"

enum {
    SESSIONS = 100,
    LAST_SESSION_CALLS = 100,
    LARGE_COUNT = 1000000, /* From here on one sample is steady, and more would take minutes. */
};

static void play_session(const struct work *work, uint32_t session, uint32_t calls)
{
    struct game game = game_open();
    game.player = game_sign_in(&game, session % PLAYLOG_PLAYERS_MAX);
    for (uint32_t i = 0; i < calls; i++) {
        struct action action =
            work_action(work, i % 4 == 0 ? ACTION_PRESENCE : ACTION_RATING, session * calls + i);
        game_begin(&game, &action);
        if (i % 10000 == 0) MUST(playlog_flush(game.client));
    }
    MUST(playlog_award(game.client, game.player, subject_name(session).text));
    MUST(playlog_close(game.client));
}

static void play_sessions(const struct work *work)
{
    title_write_board("latest");
    for (uint32_t session = 0; session < SESSIONS; session++)
        play_session(work, session, work->count / SESSIONS);
    play_session(work, SESSIONS, LAST_SESSION_CALLS);
    RUN_TOOL("bundle", "--store", STORE, "-o", "bundle");
}

static uint64_t first_rating_position(void)
{
    RUN_TOOL("log", "--store", STORE, "--type", "rating", "--to", "20", "--json");
    FILE *listed = fopen(OUTPUT, "r");
    char line[512] = "";
    if (!listed || !fgets(line, sizeof line, listed)) die("the store has no early rating");
    (void)fclose(listed);
    MUST(file_replace(OUTPUT, span_of(line), UNSYNCED, &failure));
    return output_count("position");
}

struct number {
    char text[24];
};

static struct number number_text(uint64_t number)
{
    struct number it;
    (void)snprintf(it.text, sizeof it.text, "%" PRIu64, number);
    return it;
}

/* Passes the usage on, if the command's output has this count. */
static struct usage giving(struct usage usage, const char *member, uint64_t expected)
{
    must_agree(member, output_count(member), expected);
    return usage;
}

static struct usage inquire(enum inquiry inquiry, uint64_t events)
{
    struct name gamer = gamer_name(0);
    struct name last_key = subject_name(SESSIONS);
    struct number middle = number_text(events / 2);
    switch (inquiry) {
    case INQUIRY_REPLAY:
        return giving(RUN_TOOL("replay", ON_COPY), "identical", true);
    case INQUIRY_BUNDLE:
        return RUN_TOOL("bundle", "-o", "made", ON_COPY);
    case INQUIRY_HISTORY:
        return RUN_TOOL("bundle", "-o", "made", "--history", gamer.text, ON_COPY);
    case INQUIRY_MINIMIZE:
        return giving(RUN_TOOL("minimize", "bundle", "--json", "--", "sh", "-c",
                               "! \"$0\" log --store {} --type award | grep -q award", tool_path),
                      "kept", 2);
    case INQUIRY_AT:
        return giving(RUN_TOOL("state", "--at", middle.text, ON_COPY), "position", events / 2);
    case INQUIRY_DIFF:
        return giving(RUN_TOOL("diff", middle.text, ON_COPY), "to", events);
    case INQUIRY_LOG:
        return RUN_TOOL("log", "--type", "award", "--gamer", gamer.text, ON_COPY);
    case INQUIRY_AUDIT:
        return giving(RUN_TOOL("audit", ON_COPY), "awards", SESSIONS + 1);
    case INQUIRY_WHY:
        return giving(RUN_TOOL("why", gamer.text, last_key.text, ON_COPY), "earned", true);
    case INQUIRY_VERIFY:
        return giving(RUN_TOOL("verify", ON_COPY), "events", events);
    case INQUIRY_REVOKE:
        return giving(RUN_TOOL("revoke", "--position", number_text(first_rating_position()).text,
                               "--reason", "test", ON_COPY),
                      "revoked", true);
    case INQUIRY_RESET:
        return giving(RUN_TOOL("reset", gamer.text, "--yes", ON_COPY), "reset", true);
    case INQUIRY_FORGET:
        return RUN_TOOL("forget", gamer.text, "--yes", ON_COPY);
    case INQUIRY_MERGE:
        return giving(RUN_TOOL("merge", COPY, "--store", "new", "--json"), "events", events);
    case INQUIRY_COMPACT:
        return RUN_TOOL("compact", ON_COPY);
    case INQUIRY_BACKUP:
        return RUN_TOOL("backup", "-o", "new", ON_COPY);
    case INQUIRY_SALVAGE:
        return giving(RUN_TOOL("salvage", "-o", "new", ON_COPY), "recovered", events);
    }
    die("there is no such inquiry");
}

/* The copy has no snapshot, so a command that needs the state pays for a fold too. */
void measure_inquiry(struct trial *trial)
{
    scratch_enter_shared("sessions", &trial->work, play_sessions);
    bool is_large = trial->work.count >= LARGE_COUNT;
    if (is_large) trial->samples_wanted = 1;
    while (trial_wants_sample(trial)) {
        double fold_ns = RUN_TOOL("state", "--store", STORE, "--no-snapshots", "--json").elapsed_ns;
        uint64_t events = output_count("position");
        RUN_TOOL("backup", "--store", STORE, "-o", COPY);
        trial_record(trial, inquire((enum inquiry)trial->work.variant, events).elapsed_ns, fold_ns);
        directory_remove_tree(COPY);
        directory_remove_tree("new");
    }
}
