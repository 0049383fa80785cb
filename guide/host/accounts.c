/* The host's side of the screens about accounts: the calls, and the texts that are not recorded. */
#include "engine/client/drivers/playback.h"
#include "engine/replay/report.h"
#include "engine/views/local_progress.h"
#include "guide/host/host.h"
#include "guide/screens/pages/account.h"
#include "io/system.h"

#include <stdio.h>

static bool is_on_page(const playlog_client *client, enum page_id page)
{
    const struct screen *screen = host_screen(client);
    return screen->kind == SCREEN_SYSTEM && screen->system.place.page == page;
}

void host_drop_account_texts(playlog_client *client)
{
    struct account_texts *texts = &client->host->account;
    const struct screen *screen = host_screen(client);
    if (screen->form.id == FORM_NONE) memory_wipe(&texts->answers, sizeof texts->answers);
    if (account_shows_codes(screen)) return;
    memory_wipe(texts->codes, sizeof texts->codes);
    if (!is_on_page(client, PAGE_EXPORT)) texts->saving = REPORT_NONE;
}

/* Someone who has played here alone most likely wants the name that they had. */
static struct span suggest_gamertag(const playlog_client *client)
{
    const struct state *stored = &client->session.stored;
    struct bringable list = view_bringable(stored, 0);
    struct span gamertag = names_get(&stored->gamers, list.count == 1 ? list.profiles[0] : 0);
    return is_new_gamertag(gamertag) ? gamertag : (struct span){0};
}

struct span host_form_text(playlog_client *client)
{
    const struct screen *screen = host_screen(client);
    struct form_answers *answers = &client->host->account.answers;
    if (form_answer_to(answers, screen->question) != &answers->name) return (struct span){0};
    if (answers->name.size > 0) return text_span(&answers->name);
    return screen->form.id == FORM_SIGN_UP ? suggest_gamertag(client) : (struct span){0};
}

/* The list is the host's, so the screen hears only how long it is. */
static void list_ways_in(playlog_client *client)
{
    host_private_field(client); /* This wipes what belongs to the previous screen. */
    struct guide_action_event listing = {.pad = -1, .action = ACTION_LIST_KEPT};
    const struct input *recorded =
        client->playback ? playback_expects(client, EVENT_guide_action) : NULL;
    if (recorded && recorded->event.guide_action.action == ACTION_LIST_KEPT)
        listing.target = recorded->event.guide_action.target;
    else
        listing.target =
            online_kept_gamertags(client->online, client->host->account.kept, KEPT_ACCOUNTS_MAX);
    if (listing.target > 0) host_submit_action(client, listing);
    playlog_begin_check_sign_up(client, NULL, NULL, NULL, NULL);
}

/* A callback's `user` is the gamer whom the call was for. */
static void *user_of(playlog_gamer gamer)
{
    return (void *)(uintptr_t)gamer; /* NOLINT(performance-no-int-to-ptr) */
}

static bool is_owner(const playlog_client *client, void *user)
{
    const struct screen *screen = host_screen(client);
    return screen->kind == SCREEN_SYSTEM &&
           user_of(client->session.players[screen->player]) == user;
}

static void keep_username(playlog_client *client, const playlog_completion *completion, void *user)
{
    const playlog_account *account = completion->object;
    char *username = client->host->account.username;
    if (account && is_owner(client, user))
        (void)snprintf(username, sizeof client->host->account.username, "%s", account->username);
}

static void read_account(playlog_client *client, playlog_gamer gamer)
{
    playlog_begin_get_account(client, gamer, keep_username, user_of(gamer), NULL);
}

static void read_after_change(playlog_client *client, const playlog_completion *completion,
                              void *user)
{
    if (completion->result == PLAYLOG_OK && is_owner(client, user))
        read_account(client, (playlog_gamer)(uintptr_t)user);
}

static void keep_codes(playlog_client *client, const playlog_completion *completion, void *user)
{
    struct account_texts *texts = &client->host->account;
    const playlog_codes *codes = completion->object;
    if (!codes || !is_owner(client, user)) return;
    for (uint32_t i = 0; i < codes->count && i < COUNT_OF(texts->codes); i++)
        (void)snprintf(texts->codes[i], sizeof texts->codes[i], "%s", codes->items[i]);
    client->host->codes_made_ns = clock_steady_ns();
    if (is_on_page(client, PAGE_RECOVERY_CODES)) read_after_change(client, completion, user);
}

static playlog_result write_download(playlog_client *client, const char *ending,
                                     struct span content, playlog_error *error)
{
    struct path folder;
    struct path *file = &client->host->account.file;
    TRY(downloads_find(&folder, error));
    TRY(path_format(file, error, "%s/playlog-%s-%s", folder.text,
                    report_name_of(client->session.now, &client->session.id).text, ending));
    return file_replace(file->text, content, SYNCED, error);
}

/* The file is the player's own, so it goes outside the store, where an erasure leaves it. */
static void save_download(playlog_client *client, const char *ending, struct span content)
{
    if (client->playback) return;
    playlog_error error;
    bool is_saved = write_download(client, ending, content, &error) == PLAYLOG_OK;
    client->host->account.saving = is_saved ? REPORT_SAVED : REPORT_FAILED;
}

static void save_export(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    if (completion->object) save_download(client, "account.json", span_of(completion->object));
}

static void save_codes(playlog_client *client)
{
    const struct account_texts *texts = &client->host->account;
    char bytes[SHOWN_GAMERTAG_MAX + 2 + sizeof texts->codes];
    struct buffer list = buffer_over(bytes, sizeof bytes);
    put_text(&list, host_screen(client)->system.selection.gamertag);
    put_text(&list, "\n\n");
    for (size_t i = 0; i < COUNT_OF(texts->codes); i++) {
        put_text(&list, texts->codes[i]);
        put_byte(&list, '\n');
    }
    save_download(client, "recovery-codes.txt", buffer_span(&list));
    memory_wipe(bytes, sizeof bytes);
}

/* A replay has typed nothing, and its calls record none of this. Each text ends in a NUL. */
static void send_form(playlog_client *client, uint32_t player)
{
    const struct form_answers *answers = &client->host->account.answers;
    playlog_gamer gamer = client->session.players[player];
    const char *name = answers->name.data;
    const char *new_password = answers->new_password.data;
    const char *password = answers->password.size > 0 ? answers->password.data : NULL;
    enum form_id form = host_screen(client)->form.id;
    if (form == FORM_SIGN_UP)
        playlog_begin_sign_up(client, (int32_t)player, name, NULL, NULL, NULL);
    else if (form == FORM_CODE)
        playlog_begin_sign_in_with_code(client, (int32_t)player, name, NULL, NULL, NULL);
    else if (form == FORM_GAMERTAG)
        playlog_begin_set_gamertag(client, gamer, name, NULL, NULL, NULL);
    else if (form == FORM_RECOVERY_CODES)
        playlog_begin_make_recovery_codes(client, gamer, password, keep_codes, user_of(gamer),
                                          NULL);
    else if (form == FORM_DELETE_ACCOUNT)
        playlog_begin_delete_account(client, gamer, password, NULL, NULL, NULL);
    else
        playlog_begin_set_login(client, gamer, form == FORM_PASSWORD ? NULL : name,
                                form == FORM_USERNAME ? NULL : new_password, password,
                                read_after_change, user_of(gamer), NULL);
}

static void take_answer(playlog_client *client, uint32_t player, const struct effect *effect)
{
    struct guide_host *host = client->host;
    enum question_id question = effect->answer.question;
    struct dialog_text *answer = form_answer_to(&host->account.answers, question);
    if (answer)
        *answer = dialog_text_of(asks_for_password(question) ? text_span(&host->private_field.text)
                                                             : trimmed_name(&host->private_field));
    if (effect->answer.is_last) send_form(client, player);
}

/* A replay goes by what was recorded, as its list may have lost a profile to an erasure. */
static void bring(playlog_client *client, playlog_gamer gamer, gamer_id source)
{
    struct span gamertag = names_get(&client->session.stored.gamers, source);
    if (client->playback) {
        client_write_stats(client);
        const struct input *recorded = playback_expects(client, EVENT_bringing_source);
        if (recorded) gamertag = recorded->gamertag;
    }
    if (!is_profile_name(gamertag)) return;
    struct profile copy = profile_named(gamertag);
    playlog_begin_bring_progress(client, gamer, copy.gamertag, NULL, NULL, NULL);
}

void host_run_account_effect(playlog_client *client, uint32_t player, const struct effect *effect)
{
    playlog_gamer gamer = client->session.players[player];
    const char *selected = host_screen(client)->system.selection.id;
    switch (effect->kind) {
    case EFFECT_LIST_WAYS_IN:
        list_ways_in(client);
        break;
    case EFFECT_SIGN_IN_KEPT:
        playlog_begin_sign_up(client, (int32_t)player,
                              client->host->account.kept[effect->kept % KEPT_ACCOUNTS_MAX], NULL,
                              NULL, NULL);
        break;
    case EFFECT_ANSWER:
        take_answer(client, player, effect);
        break;
    case EFFECT_READ_ACCOUNT:
        read_account(client, gamer);
        break;
    case EFFECT_MAKE_LINK_CODE:
        playlog_begin_make_link_code(client, gamer, keep_codes, user_of(gamer), NULL);
        break;
    case EFFECT_SAVE_CODES:
        save_codes(client);
        break;
    case EFFECT_END_SIGN_IN:
        playlog_begin_end_sign_in(client, gamer, selected[0] ? selected : NULL, NULL, NULL, NULL);
        break;
    case EFFECT_EXPORT:
        playlog_begin_export_account(client, gamer, save_export, NULL, NULL);
        break;
    case EFFECT_BRING:
        bring(client, gamer, effect->source);
        break;
    default:
        playlog_decline_progress(client, gamer);
    }
}
