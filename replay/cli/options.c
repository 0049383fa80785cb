#include "replay/cli/options.h"

#include <stdio.h>

#define MEMBER(name) offsetof(struct options, name)

/* clang-format off */
const struct option_info option_infos[OPTION_COUNT] = {
    [OPTION_MODE] = {"mode", "N", VALUE_INT32, MEMBER(mode),
        "The board's game mode (default: 0)"},
    [OPTION_COLUMN] = {"column", "NAME[:TYPE]=VALUE", VALUE_TEXTS, MEMBER(columns),
        "A column, such as laps:int32=3 or car=Wasp; may be repeated"},
    [OPTION_KIND] = {"kind", "KIND", VALUE_STAT_KIND, MEMBER(kind),
        "How the value counts: sum (default), max, min or latest"},
    [OPTION_START] = {"start", "N", VALUE_UINT32, MEMBER(start),
        "Skip this many rows"},
    [OPTION_SIZE] = {"size", "N", VALUE_POSITIVE, MEMBER(size),
        "Rows on the page (default: 10)"},
    [OPTION_AROUND] = {"around", "GAMERTAG", VALUE_TEXT, MEMBER(around),
        "Centre the page on this gamer, in place of --start"},
    [OPTION_SEASONS_AGO] = {"seasons-ago", "N", VALUE_UINT32, MEMBER(seasons_ago),
        "An earlier season; 1 is the last"},
    [OPTION_GAMER] = {"gamer", "GAMERTAG", VALUE_TEXT, MEMBER(gamer),
        "Only events about this gamer"},
    [OPTION_TYPE] = {"type", "TYPE,...", VALUE_TEXT, MEMBER(type),
        "Only these types, such as award,refused"},
    [OPTION_SESSION] = {"session", "ID", VALUE_TEXT, MEMBER(session),
        "Only this session; the start of its id will do"},
    [OPTION_FROM] = {"from", "WHEN", VALUE_MOMENT, MEMBER(from),
        "From this position or time on"},
    [OPTION_TO] = {"to", "WHEN", VALUE_MOMENT, MEMBER(to),
        "Up to and including this position or time"},
    [OPTION_FOLLOW] = {"follow", NULL, VALUE_NONE, MEMBER(follow),
        "Go on with new events as they are written"},
    [OPTION_HEAD] = {"head", "HASH", VALUE_TEXT, MEMBER(head),
        "Also check that this hash was once the head"},
    [OPTION_UNTIL] = {"until", "POSITION", VALUE_POSITION, MEMBER(until),
        "Stop after this position"},
    [OPTION_SCREENSHOT] = {"screenshot", "POSITION", VALUE_POSITION, MEMBER(screenshot),
        "Write what the Guide showed there to the PNG file of -o"},
    [OPTION_RESOLUTION] = {"resolution", "WxH", VALUE_TEXT, MEMBER(resolution),
        "The screenshot's size (default: 1280x720)"},
    [OPTION_HISTORY] = {"history", "GAMERTAG", VALUE_TEXT, MEMBER(history),
        "Add all of this gamer's earlier events"},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", VALUE_POSITIVE, MEMBER(timeout),
        "End a run of the command after this long (default: 30)"},
    [OPTION_BOARD] = {"board", "BOARD", VALUE_TEXT, MEMBER(board),
        "Audit the ratings of this leaderboard too"},
    [OPTION_HTML] = {"html", "FILE", VALUE_TEXT, MEMBER(html),
        "Write one page with a timeline, scores and findings"},
    [OPTION_CSV] = {"csv", NULL, VALUE_NONE, MEMBER(csv),
        "Print CSV"},
    [OPTION_POSITION] = {"position", "N", VALUE_POSITION, MEMBER(position),
        "The award or rating at this position of the log"},
    [OPTION_REASON] = {"reason", "TEXT", VALUE_TEXT, MEMBER(reason),
        "Why; it is recorded for good"},
    [OPTION_UNDO] = {"undo", NULL, VALUE_NONE, MEMBER(undo),
        "Take a revocation back"},
    [OPTION_YES] = {"yes", NULL, VALUE_NONE, MEMBER(yes),
        "Confirm it"},
    [OPTION_OUTPUT] = {"output", "PATH", VALUE_TEXT, MEMBER(output),
        "Where to write"},
    [OPTION_ZONE] = {"zone", "ZONE", VALUE_TEXT, MEMBER(zone),
        "The zone of CNA's times: UTC, +02:00 or Europe/Prague"},
    [OPTION_AT] = {"at", "WHEN", VALUE_MOMENT, MEMBER(at),
        "As it was at a position, or a time such as 2031-05-17T14:30"},
    [OPTION_STORE] = {"store", "DIR", VALUE_TEXT, MEMBER(store),
        "The store's directory; to read from, also a bundle"},
    [OPTION_APP] = {"app", "NAME", VALUE_TEXT, MEMBER(app),
        "The store of this game, in the user's data folder"},
    [OPTION_TITLE] = {"title", "DIR", VALUE_TEXT, MEMBER(title),
        "Holds GamerServices/ (default: the title last recorded)"},
    [OPTION_GAME] = {"game", "ID", VALUE_TEXT, MEMBER(game),
        "The title, in a server's store that has several"},
    [OPTION_GAME_VERSION] = {"game-version", "TEXT", VALUE_TEXT, MEMBER(game_version),
        "Recorded with the session, for audits"},
    [OPTION_OFFLINE] = {"offline", NULL, VALUE_NONE, MEMBER(offline),
        "Pay no heed to a configured endpoint or title version"},
    [OPTION_NO_SNAPSHOTS] = {"no-snapshots", NULL, VALUE_NONE, MEMBER(no_snapshots),
        "Fold the whole log, and write no snapshot"},
    [OPTION_JSON] = {"json", NULL, VALUE_NONE, MEMBER(json),
        "Print JSON"},
    [OPTION_HELP] = {"help", NULL, VALUE_NONE, MEMBER(help),
        "Print this help"},
};
/* clang-format on */

const char option_letters[OPTION_COUNT] = {[OPTION_OUTPUT] = 'o', [OPTION_HELP] = 'h'};

static playlog_result add_text(const char *what, const char *text, struct repeated_text *texts,
                               playlog_error *error)
{
    if (texts->count == COUNT_OF(texts->items))
        return fail_usage(error, "%s may be given at most %zu times", what, COUNT_OF(texts->items));
    texts->items[texts->count++] = text;
    return PLAYLOG_OK;
}

playlog_result option_set_value(struct options *options, const struct option_info *info,
                                const char *text, playlog_error *error)
{
    char what[32];
    (void)snprintf(what, sizeof what, "--%s", info->name);
    void *member = (char *)options + info->offset;
    int64_t number = 0;
    switch (info->type) {
    case VALUE_NONE:
        *(bool *)member = true;
        break;
    case VALUE_TEXT:
        /* It is most likely a script's unset variable, and must not stand for the default. */
        if (text[0] == '\0')
            return fail_usage(error, "the %s of %s is empty", info->value_name, what);
        *(const char **)member = text;
        break;
    case VALUE_TEXTS:
        return add_text(what, text, member, error);
    case VALUE_INT32:
        TRY(parse_integer(what, span_of(text), INT32_MIN, INT32_MAX, &number, error));
        *(int32_t *)member = (int32_t)number;
        break;
    case VALUE_UINT32:
    case VALUE_POSITIVE:
        TRY(parse_integer(what, span_of(text), info->type == VALUE_POSITIVE ? 1 : 0, UINT32_MAX,
                          &number, error));
        *(uint32_t *)member = (uint32_t)number;
        break;
    case VALUE_POSITION:
        TRY(parse_integer(what, span_of(text), 1, INT64_MAX, &number, error));
        *(uint64_t *)member = (uint64_t)number;
        break;
    case VALUE_MOMENT:
        return parse_moment(what, text, member, error);
    case VALUE_STAT_KIND:
        return parse_stat_kind(what, span_of(text), member, error);
    }
    return PLAYLOG_OK;
}
