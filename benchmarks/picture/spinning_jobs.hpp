// A job system for benchmarks. Its workers spin while idle, as an engine's do during a frame.
#pragma once

#include <visc.h>

#include <atomic>
#include <thread>
#include <vector>

namespace visc::benchmarks {

class SpinningJobs {
public:
    // The calling thread is one of `threads`.
    explicit SpinningJobs(uint32_t threads) : jobs_{sizeof(visc_jobs), threads, &SpinningJobs::run, this} {
        while (workers_.size() + 1 < threads) workers_.emplace_back([this] { serve(); });
    }

    ~SpinningJobs() {
        stopping_ = true;
        for (std::thread& worker : workers_) worker.join();
    }

    // Null for one thread.
    const visc_jobs* get() const { return workers_.empty() ? nullptr : &jobs_; }

private:
    static void run(void* context, visc_job_fn job, void* data, uint32_t count) {
        SpinningJobs& self = *static_cast<SpinningJobs*>(context);
        self.job_ = job;
        self.data_ = data;
        self.count_ = count;
        self.unfinished_ = count;
        self.unclaimed_ = count;
        while (self.unfinished_ > 0) self.work_or_yield();
    }

    void serve() {
        while (!stopping_) work_or_yield();
    }

    // A claimed job keeps its batch alive, so the batch's fields are read only after claiming.
    void work_or_yield() {
        uint32_t left = unclaimed_;
        if (left == 0) return std::this_thread::yield();
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) return;
        job_(data_, count_ - left);
        --unfinished_;
    }

    visc_jobs jobs_;
    visc_job_fn job_ = nullptr;
    void* data_ = nullptr;
    uint32_t count_ = 0;
    std::atomic<uint32_t> unclaimed_{0};
    std::atomic<uint32_t> unfinished_{0};
    std::atomic<bool> stopping_{false};
    std::vector<std::thread> workers_;
};

} // namespace visc::benchmarks
