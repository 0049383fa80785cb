#include "replay/commands.h"

/* clang-format off */
const struct tool_command commands[] = {
    {GROUP_PLAY, "demo", "", TAKES(STORE) | TAKES(JSON), 0,
     "Play a short session in a scratch store, replay it and audit it", .run = command_demo},
    {GROUP_PLAY, "award", "GAMERTAG KEY", WRITE_OPTIONS, 0,
     "Award an achievement", .run = command_award},
    {GROUP_PLAY, "rate", "GAMERTAG BOARD RATING", WRITE_OPTIONS | TAKES(MODE) | TAKES(COLUMN), 0,
     "Submit a rating to a leaderboard", .run = command_rate},
    {GROUP_PLAY, "stat", "GAMERTAG NAME VALUE", WRITE_OPTIONS | TAKES(KIND) | TAKES(WEIGHT), 0,
     "Report a value for a stat", .run = command_stat},
    {GROUP_PLAY, "run", "FILE", WRITE_OPTIONS, 0,
     "Play one session from JSON Lines; - is standard input", .run = command_run},

    {GROUP_STATE, "achievements", "GAMERTAG", READ_OPTIONS, 0,
     "List a gamer's achievements", .with_state = command_achievements},
    {GROUP_STATE, "stats", "GAMERTAG", READ_OPTIONS, 0,
     "List a gamer's stats", .with_state = command_stats},
    {GROUP_STATE, "profile", "GAMERTAG", READ_OPTIONS, 0,
     "Show a gamer's score and totals", .with_state = command_profile},
    {GROUP_STATE, "board", "BOARD",
     READ_OPTIONS | TAKES(MODE) | TAKES(START) | TAKES(SIZE) | TAKES(AROUND) |
         TAKES(SEASONS_AGO) | TAKES(FRIENDS), 0,
     "Show a page of a leaderboard", .run = command_board},
    {GROUP_STATE, "boards", "", READ_OPTIONS, 0,
     "List the leaderboards", .with_state = command_boards},
    {GROUP_STATE, "state", "", READ_OPTIONS, 0,
     "Sum up the stored state, with its hash", .with_store = command_state},

    {GROUP_HISTORY, "log", "",
     STORE_OPTIONS | TAKES(GAMER) | TAKES(TYPE) | TAKES(SESSION) | TAKES(FROM) | TAKES(TO) |
         TAKES(FOLLOW), 0,
     "List events", .run = command_log},
    {GROUP_HISTORY, "sessions", "", STORE_OPTIONS, 0,
     "List sessions, oldest first", .with_store = command_sessions},
    {GROUP_HISTORY, "replay", "[SESSION|FILE]",
     STATE_OPTIONS | TAKES(UNTIL) | TAKES(SCREENSHOT) | TAKES(RESOLUTION) | TAKES(OUTPUT), 0,
     "Decide a session's inputs again and compare; by default the newest", .run = command_replay},
    {GROUP_HISTORY, "bundle", "[SESSION]",
     STATE_OPTIONS | TAKES(OUTPUT) | TAKES(HISTORY) | TAKES(FROM_CHECKPOINT), TAKES(OUTPUT),
     "Write a session as one file that replays anywhere; by default the newest",
     .run = command_bundle},
    {GROUP_HISTORY, "reports", "[REPORT]",
     STATE_OPTIONS | TAKES(OUTPUT), 0,
     "List a server's bug reports in groups, or show one and write its bundle to -o",
     .run = command_reports},
    {GROUP_HISTORY, "minimize", "BUNDLE COMMAND...",
     TAKES(OUTPUT) | TAKES(TIMEOUT) | TAKES(JSON), 0,
     "Shrink a bundle to the inputs that make COMMAND fail; put -- before that",
     .run = command_minimize},
    {GROUP_HISTORY, "fuzz", "COMMAND...",
     TAKES(SECONDS) | TAKES(RUNS) | TAKES(SEED) | TAKES(INPUT) | TAKES(RECORDED_VALUES) |
         TAKES(ONLINE) | TAKES(TIMEOUT) | TAKES(OUTPUT) | TAKES(JSON), TAKES(OUTPUT),
     "Run a game in a hostile world until it fails; put -- before COMMAND", .run = command_fuzz},
    {GROUP_HISTORY, "diff", "FROM [TO]", STATE_OPTIONS, 0,
     "Show what changed between two positions or times", .with_store = command_diff},
    {GROUP_HISTORY, "why", "GAMERTAG KEY", READ_OPTIONS, 0,
     "Explain why an achievement is earned, or is not", .with_state = command_why},
    {GROUP_HISTORY, "audit", "[GAMERTAG]",
     READ_OPTIONS | TAKES(BOARD) | TAKES(CSV) | TAKES(HTML), 0,
     "Show where each award came from, and what looks wrong", .run = command_audit},
    {GROUP_HISTORY, "verify", "", STORE_OPTIONS | TAKES(HEAD), 0,
     "Check the log's hashes, events, names and snapshot", .run = command_verify},

    {GROUP_CORRECT, "revoke", "[GAMERTAG] [KEY]",
     WRITE_OPTIONS | TAKES(POSITION) | TAKES(REASON) | TAKES(UNDO), TAKES(REASON),
     "Withdraw an award, or the award or rating at a position", .run = command_revoke},
    {GROUP_CORRECT, "prove", "COMMAND...",
     TAKES(STORE) | TAKES(GAME) | TAKES(TIMEOUT) | TAKES(MEMORY) | TAKES(JSON), 0,
     "Replay top ratings in COMMAND, the game, and record the verdicts; put -- before that",
     .run = command_prove},
    {GROUP_CORRECT, "reset", "GAMERTAG", WRITE_OPTIONS | TAKES(YES), TAKES(YES),
     "Take away a gamer's progress, to test again", .run = command_reset},
    {GROUP_CORRECT, "rename", "GAMERTAG NAME", STORE_OPTIONS, 0,
     "Give a local profile a display name, in any script", .run = command_rename},
    {GROUP_CORRECT, "merge", "DIR", WRITE_OPTIONS, 0,
     "Add all that another copy of the store has and this one lacks", .run = command_merge},
    {GROUP_CORRECT, "forget", "GAMERTAG", STORE_OPTIONS | TAKES(YES) | TAKES(REASON), TAKES(YES),
     "Delete a person's profile and progress, and their text from every file of the store",
     .run = command_forget},
    {GROUP_CORRECT, "backup", "", STORE_OPTIONS | TAKES(OUTPUT), TAKES(OUTPUT),
     "Copy the store to a new directory, even while a game runs", .run = command_backup},
    {GROUP_CORRECT, "restore", "BACKUP", STORE_OPTIONS, 0,
     "Take a server's store back to a backup, but keep its accounts as they are",
     .run = command_restore},
    {GROUP_CORRECT, "compact", "", STORE_OPTIONS, 0,
     "Pack the log, renew its snapshot and wipe its free space", .run = command_compact},
    {GROUP_CORRECT, "salvage", "", STORE_OPTIONS | TAKES(OUTPUT), TAKES(OUTPUT),
     "Copy all that is intact in a damaged store into a new one", .run = command_salvage},

    {GROUP_FILES, "import cna", "DIR", WRITE_OPTIONS | TAKES(ZONE), 0,
     "Add the progress in CNA's files", .run = command_import_cna},
    {GROUP_FILES, "import steam", "FILE", TAKES(OUTPUT) | TAKES(JSON), TAKES(OUTPUT),
     "Write a title's files from Steam's schema or list of achievements",
     .run = command_import_steam},
    {GROUP_FILES, "export cna", "DIR", READ_OPTIONS | TAKES(ZONE), 0,
     "Write the progress as files that CNA reads", .with_state = command_export_cna},
    {GROUP_FILES, "check", "TITLE_DIR", TAKES(JSON), 0,
     "Validate a title's files and pictures, and say what a CNA server would refuse", .run = command_check},

    {GROUP_TOOL, "help", "[COMMAND...]", 0, 0,
     "Describe a command and its options", .run = command_help},
    {GROUP_TOOL, "version", "", 0, 0,
     "Print the version", .run = command_version},
    {0},
};
/* clang-format on */

enum {
    TYPED_SIZE_MAX = 32,
    TYPOS_MAX = 2
};

static struct span first_word(const char *name)
{
    return (struct span){name, strcspn(name, " ")};
}

/* Returns how many of the words spell the name, which has one or two; 0 if they do not. */
static int words_spelling(const char *name, struct words words)
{
    struct span first = first_word(name);
    if (!span_equal(first, span_of(words.items[0]))) return 0;
    if (name[first.size] == '\0') return 1;
    return words.count > 1 && strcmp(name + first.size + 1, words.items[1]) == 0 ? 2 : 0;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Returns Levenshtein's distance between two words, ignoring case. */
static size_t typos_between(struct span name, struct span typed)
{
    if (typed.size > TYPED_SIZE_MAX) return SIZE_MAX;
    size_t row[TYPED_SIZE_MAX + 1];
    for (size_t j = 0; j <= typed.size; j++)
        row[j] = j;
    for (size_t i = 0; i < name.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < typed.size; j++) {
            size_t replacing = diagonal + (name.data[i] != ascii_lower(typed.data[j]));
            diagonal = row[j + 1];
            row[j + 1] = least(replacing, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[typed.size];
}

static playlog_result fail_unknown(struct span typed, playlog_error *error)
{
    if (typed.size > 0 && typed.data[0] == '-')
        return fail_usage(error, "the command comes first, and %s after it",
                          json_quote(typed).text);

    const struct tool_command *nearest = NULL;
    size_t fewest = TYPOS_MAX + 1;
    for (const struct tool_command *command = commands; command->name; command++) {
        size_t typos = typos_between(first_word(command->name), typed);
        if (typos >= fewest) continue;
        fewest = typos;
        nearest = command;
    }
    if (!nearest) return fail_usage(error, "there is no command %s", json_quote(typed).text);
    return fail_usage(error, "there is no command %s; did you mean \"%s\"?", json_quote(typed).text,
                      nearest->name);
}

playlog_result command_take(struct words *words, const struct tool_command **command,
                            playlog_error *error)
{
    for (const struct tool_command *candidate = commands; candidate->name; candidate++) {
        int taken = words_spelling(candidate->name, *words);
        if (taken == 0) continue;
        *words = (struct words){words->items + taken, words->count - taken};
        *command = candidate;
        return PLAYLOG_OK;
    }
    return fail_unknown(span_of(words->items[0]), error);
}
