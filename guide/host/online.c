/* Carrying out the wishes that need a server. */
#include "engine/online/online.h"
#include "guide/host/host.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/screens/sign_in.h"
#include "io/system.h"

#include <stdlib.h>

/* A replay makes the same calls, and no event has their arguments. */
#define UNRECORDED "-"

struct typed {
    char text[PLAYLOG_ANSWER_SIZE];
};

static struct typed typed_of(const playlog_client *client, struct span text)
{
    struct typed typed = {{0}};
    if (client->playback) text = span_of(UNRECORDED);
    if (text.size > 0) memcpy(typed.text, text.data, text.size);
    return typed;
}

/* After a failure, the player need not type it again. */
static void forget_kept(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    if (completion->result == PLAYLOG_OK)
        memory_wipe(&client->host->kept, sizeof client->host->kept);
}

static void sign_in_as_typed(playlog_client *client, uint32_t player)
{
    struct guide_host *host = client->host;
    struct typed username = typed_of(client, span_trim(line_span(&host->kept)));
    struct typed password = typed_of(client, line_span(&host->private_field.text));
    playlog_begin_sign_in_account(client, (int32_t)player, username.text, password.text,
                                  forget_kept, NULL, NULL);
    memory_wipe(&password, sizeof password);
}

static void address_to(struct guide_host *host, struct span gamertag)
{
    host->recipients[0] = subject_of(gamertag, (struct span){0});
    host->recipient_count = 1;
}

static void send_message(playlog_client *client, playlog_gamer gamer)
{
    struct guide_host *host = client->host;
    const char *gamertags[PLAYLOG_RECIPIENTS_MAX] = {UNRECORDED};
    uint32_t count = client->playback ? 1 : host->recipient_count;
    for (uint32_t i = 0; !client->playback && i < count; i++)
        gamertags[i] = host->recipients[i].gamertag;
    host->kept = host->private_field.text;
    struct typed message = typed_of(client, line_span(&host->kept));
    playlog_begin_send_message(client, gamer, gamertags, count, message.text, forget_kept, NULL,
                               NULL);
}

static void invite_recipients(playlog_client *client, playlog_gamer gamer)
{
    for (uint32_t i = 0; i < host_screen(client)->system.recipients; i++) {
        const char *gamertag = client->playback ? UNRECORDED : client->host->recipients[i].gamertag;
        playlog_begin_invite(client, gamer, gamertag, NULL, NULL, NULL);
    }
}

static void act_as_wished(playlog_client *client, playlog_gamer gamer,
                          const struct reaction *reaction)
{
    const struct subject *subject = &host_screen(client)->system.subject;
    const char *text = subject->gamertag;
    if (reaction->act == PLAYLOG_DELETE_MESSAGE) text = subject->id;
    if (reaction->act == PLAYLOG_SET_STATUS) text = status_words.words[reaction->value];
    if (reaction->act == PLAYLOG_SET_ZONE) text = zone_words.words[reaction->value];
    playlog_begin_act(client, gamer, reaction->act, text, NULL, NULL, NULL);
}

static void ask_about(playlog_client *client, playlog_gamer gamer, enum service_call request,
                      const char *name, const char *value)
{
    const char *const pairs[] = {name, value, NULL};
    client_begin_about(client, gamer, request, pairs, (struct continuation){0});
}

static playlog_callback fill_last_page;

/* `start` is NULL for the page that the screen wants. */
static void read_board(playlog_client *client, const uint32_t *start)
{
    const struct screen *screen = host_screen(client);
    if (screen->kind != SCREEN_SYSTEM) return;
    struct viewer viewer = guide_viewer(&client->session);
    struct owner owner = owner_of_screen(screen, &viewer);
    struct board_choice board = leaderboards_current(owner);
    playlog_query query = leaderboards_query(owner, &board);
    if (start) {
        query.start = *start;
        query.around = NULL;
    }
    uint32_t seat = owner_account(owner);
    struct continuation then = {.done = start ? NULL : fill_last_page};
    if (board.is_set &&
        client_begin_service(client, seat, CALL_BROWSE_BOARD, NULL, then) == PLAYLOG_OK &&
        client->online)
        online_read_board(client, seat, CALL_BROWSE_BOARD, &query, client->session.sequence);
}

/* Around a player who is near the end, a server gives only part of a page. */
static void fill_last_page(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)user;
    const struct screen *screen = host_screen(client);
    if (completion->result != PLAYLOG_OK || screen->kind != SCREEN_SYSTEM) return;
    struct viewer viewer = guide_viewer(&client->session);
    playlog_page *page = leaderboards_read(owner_of_screen(screen, &viewer));
    if (page && leaderboards_last_start(page) < page->start) {
        uint32_t start = leaderboards_last_start(page);
        read_board(client, &start);
    }
    free(page);
}

static void read_listed_board(playlog_client *client, const playlog_completion *completion,
                              void *user)
{
    (void)user;
    if (completion->result == PLAYLOG_OK) read_board(client, NULL);
}

static void list_boards(playlog_client *client)
{
    const char *const none[] = {NULL};
    struct viewer viewer = guide_viewer(&client->session);
    client_begin_about(client, owner_account(owner_of_screen(host_screen(client), &viewer)),
                       CALL_LIST_BOARDS, none, (struct continuation){.done = read_listed_board});
}

void host_grant_online(playlog_client *client, const struct reaction *reaction)
{
    struct guide_host *host = client->host;
    playlog_gamer gamer = client->session.players[reaction->player];
    const struct subject *subject = &host_screen(client)->system.subject;
    struct typed gamertag;
    switch (reaction->wish) {
    case WISH_KEEP_USERNAME:
        host->kept = host->private_field.text;
        break;
    case WISH_SIGN_IN_ACCOUNT:
        sign_in_as_typed(client, reaction->player);
        break;
    case WISH_SIGN_IN_GUEST:
        playlog_sign_in_guest(client, (int32_t)reaction->player, NULL);
        break;
    case WISH_ACT:
        act_as_wished(client, gamer, reaction);
        break;
    case WISH_BEFRIEND_TYPED:
        gamertag = typed_of(client, trimmed_name(&host->private_field));
        playlog_begin_act(client, gamer, PLAYLOG_ADD_FRIEND, gamertag.text, NULL, NULL, NULL);
        break;
    case WISH_ADDRESS_TYPED:
        address_to(host, trimmed_name(&host->private_field));
        break;
    case WISH_ADDRESS_SUBJECT:
        address_to(host, span_of(subject->gamertag));
        break;
    case WISH_SEND_MESSAGE:
        send_message(client, gamer);
        break;
    case WISH_MARK_READ:
        playlog_begin_act(client, gamer, PLAYLOG_MARK_READ, subject->id, NULL, NULL, NULL);
        break;
    case WISH_READ_CARD:
        ask_about(client, gamer, CALL_READ_CARD, "gamertag", subject->gamertag);
        break;
    case WISH_INVITE_SUBJECT:
        playlog_begin_invite(client, gamer, subject->gamertag, NULL, NULL, NULL);
        break;
    case WISH_INVITE_TYPED:
        gamertag = typed_of(client, trimmed_name(&host->private_field));
        playlog_begin_invite(client, gamer, gamertag.text, NULL, NULL, NULL);
        break;
    case WISH_INVITE_RECIPIENTS:
        invite_recipients(client, gamer);
        break;
    case WISH_JOIN_MATCH:
        playlog_begin_ask_to_join(client, gamer, subject->gamertag, NULL, NULL, NULL);
        break;
    case WISH_ACCEPT_INVITATION:
        ask_about(client, gamer, CALL_ACCEPT_INVITATION, "invite", subject->id);
        break;
    case WISH_DISMISS_INVITATION:
        ask_about(client, gamer, CALL_DISMISS_INVITATION, "invite", subject->id);
        break;
    case WISH_LIST_BOARDS:
        list_boards(client);
        break;
    case WISH_READ_BOARD:
        read_board(client, NULL);
        break;
    default:
        break;
    }
}
