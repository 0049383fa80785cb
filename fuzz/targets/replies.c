/* What a server can send to a game. Each input is taken as the result of every kind of call. */
#include "engine/online/responses/decode.h"
#include "engine/session/decide.h"
#include "engine/session/remote.h"
#include "events/remote_names.h"
#include "fuzz/targets/targets.h"
#include "io/json/writer.h"

#include <stdlib.h>

#define ID "00112233445566778899aabbccddeeff"

/* Whatever a reply brings must be an event that the log gives back as it was. */
static playlog_result check_event(void *context, uint64_t sequence, const struct input *made)
{
    (void)context;
    (void)sequence;
    struct buffer stored = {0};
    size_t end = 0;
    put_input(&stored, made);
    struct input again = input_next(&stored, &end);
    require(end == stored.size && event_equal(&again.event, &made->event) &&
            is_storable_key(made->gamertag));
    buffer_free(&stored);
    return PLAYLOG_OK;
}

static void submit(struct session *session, struct input input)
{
    if (input.gamertag.size > 0) event_set_gamer(&input.event, GAMER_PROVISIONAL);
    require(session_submit(session, &input).result == PLAYLOG_OK);
}

static void show_rows(enum service_call request, const struct decoded *decoded)
{
    struct session session = {.decide = decide, .record = check_event};
    struct span account = span_of("Pell@0123456789ab");
    submit(&session, (struct input){.event.type = EVENT_going_online});
    submit(&session, (struct input){.event.type = EVENT_sign_in, .gamertag = account});
    for (size_t offset = 0; offset < decoded->rows.size;)
        submit(&session, input_next(&decoded->rows, &offset));
    submit(&session, (struct input){.event = {.type = EVENT_answer,
                                              .answer = {1, request, .has_rows = true}}});
    require(remote_latest(&session, 1, request)->rows.count == decoded->count);

    struct viewer viewer = {
        .stored = &session.stored, .catalog = &session.catalog, .session = &session};
    free(view_people(&session, 1, request));
    free(view_messages(&session, 1, &decoded->texts));
    free(view_remote_profile(&session, 1, request));
    free(view_achievements(&viewer, account));
    free(view_remote_page(&viewer, 1, CALL_READ_BOARD, &(playlog_query){.board = "lap"}));
    require(seat_privileges(&session, 1).communication <= PLAYLOG_EVERYONE);
    session_free(&session);
}

static void run_reply(struct span input)
{
    struct json_document document;
    playlog_error error;
    if (json_parse(input, "reply", (struct json_options){0}, &document, &error) != PLAYLOG_OK)
        return;
    for (enum service_call request = 0; request < CALL_COUNT; request++) {
        struct decoded decoded = {0};
        if (decode_result(request, document.root, &decoded) && decoded.count > 0)
            show_rows(request, &decoded);
        decoded_free(&decoded);
    }
    json_document_free(&document);
}

static void put_reply(struct buffer *out)
{
    static const char *const members[] = {
        "{'gamertag':'Ivo','gamerScore':5,'totalAchievements':1,'titlesPlayed':1,'picture':'','"
        "motto':'',",
        "'region':'US','gamerZone':'pro','reputation':4.5,'privileges':{'communication':'friends'}"
        ",",
        "'friends':[{'gamertag':'Ada','accepted':true,'presenceMode':9,'presenceText':'Level 3'}],",
        "'blocked':['Rex'],'start':0,'total':2,'more':true,",
        "'messages':[{'message':'" ID "','sender':'Ada','text':'hi','created':1,'read':false}],",
        "'invites':[{'invite':'" ID "','session':'" ID "','senderGamertag':'Ada','created':2}],",
        "'party':{'leaderId':'" ID "','members':[{'userId':'" ID "','gamertag':'Ada',",
        "'presenceMode':0,'presenceText':''}]},",
        "'invitations':[{'party':'" ID "','members':2,'senderGamertag':'Ada','created':3}],",
        "'achievements':[{'key':'k','score':5,'picture':'ab','name':'n','description':'d',",
        "'holders':1,'stat':'s','threshold':5,",
        "'howToEarn':'h','earnedTicks':7}],'boards':[{'key':'lap','mode':-1,'entries':2}],",
        "'players':2,'title':'Lap','format':'time','decimals':3,",
        "'seasonStartTicks':864000000000,'seasonEndTicks':1728000000000,",
        "'entries':[{'gamertag':'Ada','rank':1,'rating':9,'columns':{'a':{'type':'stream','value':'"
        "00ff'}}}]}",
    };
    for (size_t i = 0; i < COUNT_OF(members); i++)
        put_quoted(out, members[i]);
}

const struct fuzz_target reply_target = {"reply", run_reply, put_reply};
