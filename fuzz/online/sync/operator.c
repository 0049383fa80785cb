/* What the server's operator does. */
#include "engine/recovery/backup.h"
#include "fuzz/online/sync/sync.h"

enum {
    BACKUPS = 4,
    LIVE = BACKUPS, /* This numbers the folder of the store that is served. */
};

static struct backup {
    bool exists;
    struct settings settings;
} backups[BACKUPS];

static playlog_error error;

void copy_store(const char *from, const char *to)
{
    struct log *log = NULL;
    struct verification copied;
    directory_remove_tree(to);
    if (log_open(from, LOG_EXISTING, &log, &error) != PLAYLOG_OK ||
        backup_store(log, to, &copied, &error) != PLAYLOG_OK)
        expect_that(false, error.message);
    log_close(log);
}

static struct path server_folder(uint32_t number)
{
    return folder_of(number, "server");
}

static struct log *open_live_log(void)
{
    struct log *log = NULL;
    if (log_open(server_folder(LIVE).text, LOG_CREATE, &log, &error) != PLAYLOG_OK)
        give_up(error.message);
    return log;
}

static void provision(void)
{
    struct encoder parts = {0};
    for (uint32_t board = 0; board < BOARDS; board++) {
        const struct board_setting *it = &model.settings.boards[board];
        struct event part = {.type = EVENT_board_definition};
        part.board_definition = (struct board_definition_event){
            span_of(board_keys[board]), .keep = it->keep, .maximum = it->maximum,
            .direction = it->is_ascending ? BOARD_ASCENDING : BOARD_DESCENDING};
        if (it->season_days > 0)
            part.board_definition.season = it->season_days == 1 ? SEASON_DAILY : SEASON_WEEKLY;
        if (it->is_provisioned) expect(encoder_put(&parts, &part));
    }
    for (uint32_t award = 0; model.settings.has_awards && award < AWARDS + RULES; award++) {
        struct event part = {.type = EVENT_achievement_definition};
        part.achievement_definition.key = span_of(key_of_award(award));
        if (award >= AWARDS) {
            part.achievement_definition.stat = span_of(stat_names[0]);
            part.achievement_definition.threshold = decimal_of(rule_thresholds[award - AWARDS]);
        }
        expect(encoder_put(&parts, &part));
    }
    trace("the operator provisions");
    world_provision(&parts);
}

static void back_up(uint32_t number)
{
    trace("the operator makes backup %u", number);
    copy_store(server_folder(LIVE).text, server_folder(number).text);
    backups[number] = (struct backup){true, model.settings};
}

/* The backup may be from a history that an earlier restore has abandoned. */
static void restore(uint32_t number)
{
    if (!backups[number].exists) return;
    trace("the operator restores backup %u", number);
    note_corrections();
    box_close(&world.box);
    copy_store(server_folder(number).text, server_folder(LIVE).text);
    if (box_open(&world.box, open_live_log()) != PLAYLOG_OK) give_up(world.box.error.message);
    streams_note_crash();
    model.settings = backups[number].settings;
    model.restored = true_time();
    counts.server_restores++;
}

void operator_begin(void)
{
    static const enum board_keep keeps[BOARDS] = {KEEP_BEST, KEEP_LATEST, KEEP_SUM, KEEP_SUM};
    struct settings *settings = &model.settings;
    world_start_server(open_live_log());
    settings->has_awards = settings->has_had_awards_from_start = pick(3) > 0;
    for (uint32_t board = 0; board < BOARDS; board++)
        settings->boards[board] = (struct board_setting){
            pick(3) > 0, keeps[board], .season_days = board == BOARDS - 1, .maximum = INT64_MAX};
    provision();
    memset(backups, 0, sizeof backups);
    back_up(0);
}

static void provision_late(bool *is_provisioned)
{
    if (*is_provisioned) return;
    *is_provisioned = true;
    provision();
    counts.late_provisions++;
}

static void change_rule(struct board_setting *board)
{
    static const int64_t season_days[] = {0, 1, 7};
    uint32_t choice = pick(4);
    if (choice == 0) board->keep = (enum board_keep)pick(KEEP_SUM + 1);
    if (choice == 1) board->is_ascending = !board->is_ascending;
    if (choice == 2) board->season_days = season_days[pick(COUNT_OF(season_days))];
    if (choice == 3) board->maximum = (500 + pick(600)) * VALUE_UNIT;
    provision();
    counts.rule_changes += board->is_provisioned;
}

static enum wire_code revoke(struct event revocation)
{
    struct encoder parts = {0};
    expect(encoder_put(&parts, &revocation));
    struct box_command command = {"admin.revoke", SIMULATED_TITLE,
                                  .parts = buffer_span(&parts.bytes)};
    enum wire_code code = box_command(&world.box, command);
    buffer_free(&parts.bytes);
    return code;
}

static void toggle_award(uint32_t person, uint32_t award)
{
    bool *is_revoked = &model.settings.is_award_revoked[person][award];
    struct event revocation = {.type = EVENT_award_revocation};
    revocation.award_revocation = (struct award_revocation_event){
        server_gamer(person), span_of(key_of_award(award)), .undoes = *is_revoked};
    enum wire_code code = revoke(revocation);
    if (code == CODE_NOT_FOUND && !*is_revoked) return;
    expect(code == CODE_OK);
    *is_revoked = !*is_revoked;
    trace("%s of %s is revoked: %d", key_of_award(award), gamertags[person], *is_revoked);
    model.was_ever_revoked[person][award] = true;
    counts.award_revocations++;
}

/* It is chosen from those in the server's log, each with the same odds. */
static struct {
    uint32_t candidates;
    struct rating_revocation_event revocation;
    struct session_id session;
} target;

static void consider_target(struct model_fact *fact, const struct event *event)
{
    const struct synced_rating_event *it = &event->synced_rating;
    if (fact->kind != A_RATING || pick(++target.candidates) != 0) return;
    memcpy(&target.session, it->session.data, sizeof target.session);
    target.revocation = (struct rating_revocation_event){
        it->gamer, span_of(board_keys[fact->subject]), .rating = it->rating,
        .target_session = session_id_span(&target.session), .target_sequence = it->sequence};
}

static void toggle_rating(void)
{
    target.candidates = 0;
    visit_server_log(consider_target);
    int64_t *place = NULL;
    for (uint32_t i = 0; target.candidates > 0 && i < REVOCATIONS_MAX; i++) {
        int64_t *value = &model.settings.revoked_ratings[i];
        if (*value == target.revocation.rating || (!place && *value == 0)) place = value;
    }
    if (!place) return;
    target.revocation.undoes = *place != 0;
    *place = target.revocation.undoes ? 0 : target.revocation.rating;
    expect(revoke((struct event){.type = EVENT_rating_revocation,
                                 .rating_revocation = target.revocation}) == CODE_OK);
    counts.rating_revocations++;
}

void operator_step(void)
{
    uint32_t choice = pick(16);
    uint32_t board = pick(BOARDS);
    uint32_t person = pick(PLAYERS);
    if (choice < 4)
        back_up(pick(BACKUPS));
    else if (choice < 7)
        restore(pick(BACKUPS));
    else if (choice < 8)
        provision_late(&model.settings.has_awards);
    else if (choice < 10)
        provision_late(&model.settings.boards[board].is_provisioned);
    else if (choice < 12)
        change_rule(&model.settings.boards[board]);
    else if (choice < 14)
        toggle_award(person, pick(AWARDS + RULES));
    else
        toggle_rating();
}

void operator_finish(void)
{
    provision_late(&model.settings.has_awards);
    for (uint32_t board = 0; board < BOARDS; board++)
        provision_late(&model.settings.boards[board].is_provisioned);
}
