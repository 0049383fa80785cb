/* Decides who may have which page. */
#ifndef SERVICE_CONSOLE_HTTP_ROUTES_H
#define SERVICE_CONSOLE_HTTP_ROUTES_H

#include <event2/http.h>

/* Answers a request to the console `context`, at once or from a job. */
void route_request(struct evhttp_request *request, void *context);

#endif
