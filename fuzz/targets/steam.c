/* Fuzzes the import of Steam's schemas and lists. */
#include "fuzz/targets/targets.h"
#include "io/files/title/check.h"
#include "io/steam/import.h"

/* Whatever is imported must be a title with no fault, which has all that the report counts. */
static void run_steam(struct span input)
{
    playlog_error error;
    struct steam_report report;
    write_scratch_file("steam/list", input);
    directory_remove_tree("steam/title");
    if (steam_import("steam/list", "steam/title", &report, &error) == PLAYLOG_OK) {
        struct title_check check;
        require(title_check("steam/title", &check, &error) == PLAYLOG_OK);
        require(check.faults.count == 0 && remarks_count(&check.files.ignored) == 0);
        require(check.achievements == report.achievements && check.pictures == report.pictures);
        title_check_free(&check);
    }
    steam_report_free(&report);
}

static void put_schema(struct buffer *out)
{
    /* Each ~ stands for a NUL. */
    static const char schema[] =
        "~10~\1gamename~G~\7version~\1~~~~~~~~stats~"
        "~1~\1type~FLOAT~\1name~k m~\3max~~~\x80\x3f\2incrementonly~\1~~~\10"
        "~2~\2type~\4~~~~bits~~0~\1name~A?~"
        "~display~~name~\1english~A~\1LATAM~B~\1token~T~\10\1desc~D~\2hidden~\1~~~\1icon~a.jpg~\10"
        "~progress~\1min_val~0~\3max_val~~~\x20\x41"
        "~value~\1operation~statvalue~\1operand1~k m~\10\10"
        "\10\10\10\10\10\10";
    for (const char *at = schema; *at; at++)
        put_byte(out, (uint8_t)(*at == '~' ? 0 : *at));
}

const struct fuzz_target steam_target = {"steam", run_steam, put_schema};

static void put_list(struct buffer *out)
{
    put_quoted(out, "{'game':{'gameName':'G','availableGameStats':{'stats':[{'name':'s'}],"
                    "'achievements':[{'name':'A','displayName':{'german':'B','pt-BR':'C'},"
                    "'description':'D','hidden':'1','icon':'https://x/a.jpg','icongray':''}]}}}");
}

const struct fuzz_target steam_list_target = {"steam-list", run_steam, put_list};
