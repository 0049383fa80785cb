/*
 * The file route. The desk answers with a whole file in memory, so only a few requests are there
 * at a time, and the large files on their way to clients share a budget.
 */
#ifndef SERVICE_TRANSPORT_HTTP_DOWNLOADS_H
#define SERVICE_TRANSPORT_HTTP_DOWNLOADS_H

#include "service/transport/http/exchange.h"

bool is_download(const struct request *request);

/* Asks the desk, now or when its turn comes. */
void download_start(struct exchange *exchange);

/* Takes the desk's answer. CODE_OK means that the file may be sent. */
enum wire_code download_accept(struct exchange *exchange, const struct server_request *errand);

/* Gives back whatever the exchange holds. */
void download_end(struct exchange *exchange);

#endif
