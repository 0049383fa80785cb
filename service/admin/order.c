#include "service/admin/order.h"

#include <stdlib.h>

void order_free(struct order *order)
{
    for (uint32_t i = 0; i < order->steps.count; i++) {
        struct step *step = &order->steps.items[i];
        json_document_free(&step->arguments);
        buffer_free(&step->parts.bytes);
        buffer_free(&step->bytes);
    }
    free(order->steps.items);
    buffer_free(&order->output);
}

enum wire_code order_add(struct order *order, const char *operation, struct span arguments)
{
    if (!array_reserve(&order->steps, 1)) return CODE_INTERNAL_ERROR;
    array_push(&order->steps, (struct step){.operation = operation});
    return wire_parse(arguments, &order_last(order)->arguments);
}

enum wire_code order_add_texts(struct order *order, const char *operation, const char *const *pairs)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    for (; pairs[0]; pairs += 2)
        json_put_text(json_key(&json, pairs[0]), pairs[1]);
    json_end_object(&json);
    enum wire_code code =
        text.failed ? CODE_INTERNAL_ERROR : order_add(order, operation, buffer_span(&text));
    buffer_free(&text);
    if (code != CODE_LIMIT_EXCEEDED) return code;
    return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT, "an argument is far too long");
}
