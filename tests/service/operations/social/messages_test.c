#include "tests/service/operations/given.h"

COMPANY_SUITE(service_messages);

#define TO_BOTH "{'gamertags':['wren','Moss'],'text':'Ahoy'}"

static const char *newest_of(const struct player *player)
{
    return members_at(inbox_of(player), "messages.0", "{'message':0}");
}

Test(service_messages, each_recipient_gets_a_message_of_their_own_in_any_title)
{
    struct player elsewhere = in_other_game(&wren);
    int64_t before = server_time(&pell);
    expect_at(ok(&pell, "messages.send", TO_BOTH), "", "{'sent':2}");
    const struct json *inbox = inbox_of(&elsewhere);
    const char *id = string_at(inbox, "messages.0.message");
    expect_at(inbox, "",
              "{'start':0,'total':1,'unread':1,'messages':[{'message':'%s','sender':'Pell',"
              "'text':'Ahoy','created':%s,'read':false}]}",
              id, sorted_at(inbox, "messages.0.created"));
    cr_expect(is_hex(id, 32));
    cr_expect_geq(int_at(inbox, "messages.0.created"), before);
    cr_expect_leq(int_at(inbox, "messages.0.created"), server_time(&pell));
    cr_expect_str_neq(newest_of(&moss), newest_of(&wren));
    expect_at(inbox_of(&pell), "", "{'start':0,'total':0,'unread':0,'messages':[]}");
}

Test(service_messages, the_inbox_is_paged_newest_first_and_counted_whole)
{
    for (const char *const *words = WORDS("a", "b", "c", "d"); *words; words++) {
        pass_seconds(1);
        write_to(&pell, &wren, *words);
    }
    expect_at(ok(&wren, "messages.read", "%s", newest_of(&wren)), "", "{}");
    ok(&wren, "messages.read", "%s", newest_of(&wren));
    server_restart();
    const struct json *page = ok(&wren, "messages.list", "{'start':1,'limit':2}");
    expect_has(page, "", "{'start':1,'total':4,'unread':3}");
    expect_each(page, "messages", "text", "c b");
    expect_each(inbox_of(&wren), "messages", "read", "true false false false");
    expect_at(ok(&wren, "messages.list", "{'start':100,'limit':1}"), "messages", "[]");
    refused_with_each("INVALID_ARGUMENT", &wren, "messages.list", "{'start':0,'limit':1}",
                      "{'start':-1}", "{'start':101}", "{'limit':0}", "{'limit':33}");
}

Test(service_messages, messages_of_one_second_are_in_order_of_id)
{
    for (int i = 0; i < 12; i++)
        write_to(&pell, &wren, "");
    const struct json *it = json_first(json_at(inbox_of(&wren), "messages"));
    for (; json_next(it); it = json_next(it)) {
        int64_t gap = int_at(it, "created") - int_at(json_next(it), "created");
        cr_expect(gap > 0 || (gap == 0 && strcmp(string_at(it, "message"),
                                                 string_at(json_next(it), "message")) < 0));
    }
}

Test(service_messages, only_the_recipient_can_read_or_delete_one)
{
    ok(&pell, "messages.send", TO_BOTH);
    const char *message = newest_of(&wren);
    for (const char *const *name = WORDS("messages.read", "messages.delete"); *name; name++) {
        refused("NOT_FOUND", &pell, *name, "%s", message);
        refused("NOT_FOUND", &moss, *name, "%s", message);
        refused_with_each("INVALID_ARGUMENT", &wren, *name, "{}", "{'message':'abc'}",
                          "{'message':'0123456789ABCDEF0123456789ABCDEF'}");
    }
    expect_at(ok(&wren, "messages.delete", "%s", message), "", "{}");
    refused("NOT_FOUND", &wren, "messages.delete", "%s", message);
    expect_has(inbox_of(&wren), "", "{'total':0,'unread':0}");
    expect_each(inbox_of(&moss), "messages", "text", "Ahoy");
}

Test(service_messages, the_first_bad_recipient_refuses_the_whole_message)
{
    ok(&moss, "privacy.block", "%s", naming(&pell));
    refused_with_each("NOT_FOUND", &pell, "messages.send", TO_BOTH,
                      "{'gamertags':['Wren','Nobody','Pell','Moss']}");
    refused_with_each("NOT_AUTHORIZED", &pell, "messages.send", TO_BOTH,
                      "{'gamertags':['Wren','Moss','Nobody']}");
    refused_with_each(
        "INVALID_ARGUMENT", &pell, "messages.send", TO_BOTH,
        "{'gamertags':['Wren','Pell','Nobody']}", "{'gamertags':['Wren','WREN','Moss']}",
        "{'gamertags':[]}", "{'gamertags':['Wren',1]}",
        text("{'gamertags':[%s]}", repeated("'n#'", ",", 101)), text("{'text':'%s'}", filler(257)));
    expect_at(inbox_of(&wren), "total", "0");
    write_to(&pell, &wren, filler(256));
}

Test(service_messages, a_sender_has_200_stored_in_an_hour)
{
    struct player fern = new_player("Fern");
    for (int i = 0; i < 100; i++)
        ok(&pell, "messages.send", TO_BOTH);
    refused("RATE_LIMITED", &pell, "messages.send", "{'gamertags':['Nobody'],'text':''}");

    ok(&wren, "messages.delete", "%s", newest_of(&wren));
    refused("RATE_LIMITED", &pell, "messages.send", "{'gamertags':['Wren','Fern'],'text':''}");
    write_to(&pell, &wren, "the last");
    server_restart();
    refused("RATE_LIMITED", &pell, "messages.send", "{'gamertags':['Fern'],'text':''}");
    pass_seconds(HOUR + 1);
    sign_in_again(&pell);
    write_to(&pell, &fern, "a new hour");
}

Test(service_messages, an_inbox_that_one_sender_has_filled_takes_ten_from_each_other_and_loses_none)
{
    for (int i = 0; i < 100; i++)
        write_to(&pell, &wren, "flood");
    refused("LIMIT_EXCEEDED", &pell, "messages.send", "{'gamertags':['Moss','Wren'],'text':''}");
    expect_at(inbox_of(&moss), "total", "0");
    pass_seconds(2);
    for (int i = 0; i < 10; i++)
        write_to(&moss, &wren, "let through");
    refused("LIMIT_EXCEEDED", &moss, "messages.send", "{'gamertags':['Wren'],'text':''}");
    for (int i = 0; i < 10; i++) {
        expect_has(inbox_of(&wren), "", "{'total':100,'unread':100}");
        expect_at(inbox_of(&wren), "messages.0.text", "'let through'");
        ok(&wren, "messages.delete", "%s", newest_of(&wren));
    }
    expect_at(inbox_of(&wren), "total", "100");
}
