// SPDX-License-Identifier: GPL-2.0-or-later
#include "tool/base/sync_functions.h"

#include "pub_tool_seqmatch.h"

const SyncFunction sync_omp_body = {"", SYNC_OMP_BODY, 0}, sync_omp_task = {"", SYNC_OMP_TASK, 0};

static const SyncFunction known[] = {
    {"pthread_mutex_lock", SYNC_LOCK, 1},
    {"pthread_mutex_unlock", SYNC_UNLOCK, 1},
    {"pthread_mutex_init", SYNC_RENEW, 1},
    {"pthread_mutex_destroy", SYNC_RENEW, 1},
    {"pthread_mutex_trylock", SYNC_TRY_LOCK, 1},
    {"pthread_mutex_timedlock", SYNC_TRY_LOCK, 1},
    {"pthread_mutex_clocklock", SYNC_TRY_LOCK, 1},
    {"pthread_spin_lock", SYNC_LOCK, 1},
    {"pthread_spin_unlock", SYNC_UNLOCK, 1},
    {"pthread_spin_trylock", SYNC_TRY_LOCK, 1},
    {"pthread_rwlock_init", SYNC_RENEW, 1},
    {"pthread_rwlock_wrlock", SYNC_LOCK, 1},
    {"pthread_rwlock_unlock", SYNC_UNLOCK, 1},
    {"pthread_rwlock_*wrlock", SYNC_TRY_LOCK, 1},
    {"pthread_rwlock_*rdlock", SYNC_CONTEND, 0},
    {"__lll_lock_wa*", SYNC_CONTEND, 0},
    {"pthread_create", SYNC_CREATE, 1},
    {"pthread_join", SYNC_JOIN, 1},
    {"pthread_*join_np", SYNC_JOIN, 1},
    {"thrd_join", SYNC_JOIN, 1},
    {"pthread_barrier_wait", SYNC_BARRIER, 1},
    {"pthread_cond_*wait", SYNC_WAIT, 1},
    {"pthread_cond_signal", SYNC_SIGNAL, 1},
    {"pthread_cond_broadcast", SYNC_BROADCAST, 1},
    {"sem_post", SYNC_POST, 1},
    {"sem_wait", SYNC_TAKE, 1},
    {"sem_trywait", SYNC_TAKE, 1},
    {"sem_timedwait", SYNC_TAKE, 1},
    {"sem_clockwait", SYNC_TAKE, 1},

    {"GOMP_critical_start", SYNC_LOCK, 0},
    {"GOMP_critical_end", SYNC_UNLOCK, 0},
    {"GOMP_critical_name_start", SYNC_LOCK, 1},
    {"GOMP_critical_name_end", SYNC_UNLOCK, 1},
    {"GOMP_atomic_start", SYNC_CONTEND, 0},
    {"omp_init_*lock", SYNC_RENEW, 1},
    {"omp_set_lock", SYNC_LOCK, 1},
    {"omp_set_nest_lock", SYNC_LOCK, 1},
    {"omp_unset_lock", SYNC_UNLOCK, 1},
    {"omp_unset_nest_lock", SYNC_UNLOCK, 1},
    {"omp_test_lock", SYNC_TRY_OMP_LOCK, 1},
    {"omp_test_nest_lock", SYNC_TRY_OMP_LOCK, 1},
    {"GOMP_parallel*_start", SYNC_CONTEND, 0}, // GCC before 4.9 calls the body itself
    {"GOMP_parallel_end", SYNC_CONTEND, 0},
    {"GOMP_parallel*", SYNC_OMP_PARALLEL, 1},
    {"GOMP_barrier", SYNC_OMP_BARRIER, 0},
    {"GOMP_barrier_cancel", SYNC_OMP_BARRIER, 0},
    {"GOMP_loop_end", SYNC_OMP_BARRIER, 0},
    {"GOMP_loop_end_cancel", SYNC_OMP_BARRIER, 0},
    {"GOMP_sections_end", SYNC_OMP_BARRIER, 0},
    {"GOMP_sections_end_cancel", SYNC_OMP_BARRIER, 0},
    {"GOMP_taskwait", SYNC_OMP_TASK_WAIT, 0},
    {"GOMP_taskgroup_end", SYNC_OMP_TASK_WAIT, 0},
    {"GOMP_task", SYNC_OMP_SPAWN, 1},
    {"GOMP_taskloop*", SYNC_OMP_SPAWN, 1},
    {"__kmpc_critical", SYNC_LOCK, 3},
    {"__kmpc_end_critical", SYNC_UNLOCK, 3},
    {"__kmpc_fork_call", SYNC_OMP_PARALLEL, 3},
    {"__kmpc_barrier", SYNC_OMP_BARRIER, 0},
    {"__kmpc_omp_taskwait", SYNC_OMP_TASK_WAIT, 0},
    {"__kmpc_end_taskgroup", SYNC_OMP_TASK_WAIT, 0},
    {"__kmpc_omp_task_alloc", SYNC_OMP_SPAWN, 6},

    {"std::sys::*Mutex*::lock", SYNC_LOCK, 1},
    {"std::sys::*Mutex*::unlock", SYNC_UNLOCK, 1},
    {"std::sys::*_contended", SYNC_CONTEND, 0},
    {"std::sys::*Mutex*::wake", SYNC_CONTEND, 0},
    {"parking_lot::raw_*::*lock*_slow", SYNC_CONTEND, 0},
    {"std::sync::barrier::Barrier*::wait", SYNC_BARRIER, 1},
    {"std::thread::scoped::scope", SYNC_SCOPE, 0},
    {"std::thread::scoped::scope<*", SYNC_SCOPE, 0},
    {"std::thread::scoped::scope::<*", SYNC_SCOPE, 0},
    {"std::thread::scoped::ScopeData*::increment_num_running_threads", SYNC_SCOPE_SPAWN, 1},
    {"std::thread::scoped::ScopeData*::decrement_num_running_threads", SYNC_SCOPE_FINISH, 1},
};

// A symbol's version does not matter, nor the bracket around the type of a method in Rust. The
// pieces that a compiler splits off a function have a dot, and are not entered as it is.
const SyncFunction *sync_functions_find(const HChar *name)
{
    enum { LONGEST = 128 };
    HChar bare[LONGEST];
    name += name[0] == '<';
    VG_(strlcpy)(bare, name, MIN(VG_(strcspn)(name, "@") + 1, sizeof bare));
    if (VG_(strchr)(bare, '.'))
        return NULL;
    for (const SyncFunction *entry = known; entry < known + COUNT_OF(known); entry++)
        if (entry->pattern[0] == bare[0] && VG_(string_match)(entry->pattern, bare))
            return entry;
    return NULL;
}

const SyncFunction *sync_functions_find_inlined(const HChar *name)
{
    const SyncFunction *found =
        VG_(string_match)("*std::sys::*", name) ? sync_functions_find(name) : NULL;
    return found && found->kind <= SYNC_CONTEND ? found : NULL;
}
