/* Headless Chromium, worked as a person would work it: by real key presses, through its DevTools
 * pipe. Any failure here, or any error in a page's script, fails the calling test. */
#pragma once

#include "support/support.h"

typedef struct Browser Browser;

Browser *browser_new(const Scratch *scratch);
void browser_free(Browser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Browser, browser_free)

/* Returns once the page has loaded. */
void browser_open(Browser *browser, const char *address);

/* Presses the key of each character in turn: "\n" is Enter, "\e" Escape and "\v" the down arrow. */
void browser_type(Browser *browser, const char *keys);

/* The value of a JavaScript expression, as a string, for the caller to free. */
char *browser_ask(Browser *browser, const char *expression);

/* Waits until an expression is true. */
void browser_await(Browser *browser, const char *expression);
