/* The markers' files, DIR/<exam>/decisions/<marker>.jsonl: one line of JSON for each change. A file
 * only ever grows, so that a kill costs at most a last line that nobody was told was saved, and so
 * that colleagues pool their work by copying files. */
#pragma once

#include "model/ledger.h"
#include "store/given.h"
#include "store/stored_class.h"

#define DECISIONS_FOLDER "decisions"

/* Reads every marker's file, and overrides.csv. `seen` is the class as the teacher last had it,
 * which may be `class`. `given` is brought up to date, for the caller to write. Whatever does not
 * count gets a Message in `notices`; what cannot be read is an error. */
Ledger *read_decisions(const StoredClass *class, const StoredClass *seen, Given *given,
                       GPtrArray *notices, GError **error);

/* Adds one file's content to a ledger. `path` is for the messages. */
bool read_journal(Ledger *ledger, const char *exam, const char *path, const GString *content,
                  GPtrArray *notices, GError **error);

/* Appends a change to its marker's file, and returns once it is on the disk. */
bool append_change(const char *exam_folder, const Change *change, GError **error);

/* A text that changes with any of the files that read_decisions reads, for the caller to free. */
char *decisions_stamp(const char *exam_folder);
