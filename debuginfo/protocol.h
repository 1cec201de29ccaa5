// SPDX-License-Identifier: GPL-2.0-or-later
// What the tool and the helper that reads DWARF say to each other. One helper serves all the
// processes of a run, 32-bit and 64-bit, so every record here has the same layout in both.
//
// The processes share one socket of packets, which is the helper's standard input. Each packet is
// a Notice. The helper ends when the last process closes that socket. A helper that cannot
// start or go on writes the reason there.
//
// A process that has questions sends the helper a stream socket of its own, its channel. There it
// writes a Request and the Queries, and reads an Answer to each Query.
#ifndef ARCGRIND_DEBUGINFO_PROTOCOL_H
#define ARCGRIND_DEBUGINFO_PROTOCOL_H

#include <stdint.h>

#define HELPER_NAME "arcgrind-debuginfo"

enum { SHARED_SOCKET = 0 }; // its descriptor in the helper

// The helper's arguments, after its name.
enum {
    ARGUMENT_VERSION = 1, // of Arcgrind, which must be the helper's own
    ARGUMENT_EXTRA_PATH,  // --extra-debuginfo-path, or empty
    ARGUMENT_DEBUGINFOD,  // "yes" or "no"
    ARGUMENT_PROFILE,     // the pattern of the profile's names, or empty
    ARGUMENT_STACKS,      // that of --stacks-out-file, or empty
    ARGUMENT_COUNT
};

// In a pattern, this stands for a process id. The names of files add numbers to a pattern.
#define PID_MARK '\1'
// How the name of an output file starts and ends until it is complete. Numbers come between.
#define TEMPORARY_PREFIX ".arcgrind-"
#define TEMPORARY_SUFFIX ".tmp"

typedef enum {
    NOTICE_CHANNEL, // comes with the helper's end of a channel
    NOTICE_FILE,    // comes with an open ELF file; `number` is what Queries will call it
    NOTICE_MARK,    // sets the mark `number`, for the last process of the run to see
    NOTICE_OUTPUT,  // comes with a socket of packets, for one OutputRequest and its OutputResult
    // Comes with a stream socket, which the process shuts down once it has closed the shared one.
    // The helper then closes it. The last process first gets a byte for each of `number` marks,
    // and sees the socket close only as the helper ends.
    NOTICE_LEAVE
} NoticeKind;

typedef struct {
    uint64_t kind, number;
} Notice;

// The helper keeps the root directory and the rights that the run began with, and lends them to a
// process that has lost its own, for the files that the patterns name and for no others.
typedef enum { OUTPUT_STATUS, OUTPUT_OPEN, OUTPUT_REMOVE, OUTPUT_RENAME } OutputAction;

enum { LONGEST_OUTPUT_PATH = 4096 };

typedef struct {
    uint32_t action, flags; // the flags are those of open
    char path[LONGEST_OUTPUT_PATH], new_path[LONGEST_OUTPUT_PATH];
} OutputRequest;

// After a link has been followed.
typedef struct {
    int64_t size, time; // of the last write, in microseconds
    uint32_t mode, name_count;
    uint32_t is_link, unused; // is_link holds even if the link leads nowhere
} OutputStatus;

// An opened file comes with it. A request that the helper refuses has none.
typedef struct {
    int64_t error; // or 0
    OutputStatus status;
} OutputResult;

typedef enum {
    REQUEST_PREPARE, // has no Answers: the lines will be asked for later
    REQUEST_LINES,   // with paths spelt as Callgrind spells them
    REQUEST_CALLS,   // lines and inlined calls, with one spelling for each path
    // Each of these is answered with a DataShape. The Query's `start` is the address.
    REQUEST_SYMBOL,   // the variable there, as the symbol table has it
    REQUEST_VARIABLE, // the same, with its type
    REQUEST_RESULT    // the block that the call before it returns
} RequestKind;

enum { AFTER_TAIL_CALL = 1 }; // as the Query's `end`, for REQUEST_RESULT

typedef struct {
    uint32_t kind, count;
} Request;

// Addresses are those of the file, not of the process.
typedef struct {
    uint64_t file, start, end;
} Query;

// An Answer is followed by these arrays, in this order. Together they take a multiple of 8 bytes.
typedef enum {
    PART_ORIGINS, // of Origin
    PART_SHAPE,   // of one DataShape, or none
    PART_FIELDS,  // of DataField: the arrays in order, and then the fields
    PART_CALLS,   // of InlinedCall, each after the call that it lies in
    PART_SPANS,   // of CallSpan, in order
    PART_LINES,   // of LineSpan, in order
    PART_FILES,   // of uint32_t: where each path starts in the text
    PART_TEXT,    // strings that end in NUL; the first is empty
    PART_COUNT
} AnswerPart;

// Origins, calls and files are referred to by their number, which counts from 1. 0 means none.
typedef struct {
    uint32_t sizes[PART_COUNT]; // in bytes
    uint32_t origin;            // of the function at the start of the range
    uint32_t is_entry;          // 1 if that function is entered there
    uint32_t problem;           // in the text: what is wrong with the file, said once for each file
    uint32_t lacks_dwarf;       // 1 if the file has none at all
} Answer;

static inline uint64_t answer_size(const Answer *answer)
{
    uint64_t size = sizeof *answer;
    for (int i = 0; i < PART_COUNT; i++)
        size += answer->sizes[i];
    return size;
}

static inline char *answer_part(Answer *answer, AnswerPart part)
{
    char *start = (char *)(answer + 1);
    for (AnswerPart i = 0; i < part; i++)
        start += answer->sizes[i];
    return start;
}

enum {
    // The symbol table has no name, or no good one, so out-of-line copies take this name too.
    ORIGIN_NAMES_COPIES = 1
};

// A function of the source. Where compilers say little, Answers may differ on all but its id.
typedef struct {
    uint64_t id;
    uint64_t copy; // if not 0, the symbol at this address has a better name than `name`
    uint32_t name; // in the text; mangled, if the compiler gave a mangled name
    uint32_t file, line;
    uint32_t flags;
} Origin;

typedef struct {
    uint64_t entry; // or 0
    uint32_t parent, origin;
    uint32_t file, line; // of the call
} InlinedCall;

// A span starts at an offset from the start of the Query, and reaches to the next span.
typedef struct {
    uint32_t offset, call; // the innermost
} CallSpan;

typedef struct {
    uint32_t offset, file, line;
} LineSpan;

enum {
    SHAPE_IS_OPEN_ENDED = 1,   // the type ends in a flexible array
    SHAPE_IS_OF_CONTAINER = 2, // the type is that of a template, and not of a pointer
    SHAPE_IS_IN_WRAPPER = 4,   // the call is made by a function that returns `void *`
    SHAPE_ENDS_SEARCH = 8,     // the callers' templates say nothing about the block
    SHAPE_IS_RETURNED = 16     // the function has been seen to return the block unchanged
};

// Names, types and files are in the text, and 0 if they are unknown.
typedef struct {
    uint64_t start, end;   // of the variable, or of the gap between two
    uint64_t element_size; // 0 if the type is unknown
    uint32_t name;         // of the variable, or words for what has given a block's type away
    uint32_t type, file, line, flags, unused;
} DataShape;

typedef struct {
    uint64_t offset, size;
    uint64_t stride; // of an array of structs, whose first element has the fields; otherwise 0
    uint32_t name, unused;
} DataField;

#endif
