// Shares work out through the caller's job system.
#pragma once

#include <atomic>
#include <cstdint>

#include "core/failure.hpp"
#include "visc.h"

namespace visc {

class Jobs {
public:
    Jobs() = default;
    explicit Jobs(const visc_jobs& callbacks) : callbacks_(callbacks) {}

    uint32_t workers() const { return callbacks_.run && callbacks_.workers > 1 ? callbacks_.workers : 1; }

    // Calls work(i) for each i below count. A job's exception is thrown here, once all have ended.
    template <class Work>
    void run(uint32_t count, const Work& work) const {
        if (workers() == 1 || count <= 1) {
            for (uint32_t i = 0; i < count; ++i) work(i);
            return;
        }
        Batch<Work> batch{work};
        callbacks_.run(callbacks_.context, &Batch<Work>::job, &batch, count);
        if (batch.failed) throw Failure(batch.error);
    }

private:
    template <class Work>
    struct Batch {
        const Work& work;
        std::atomic<bool> failed{false};
        visc_error error{};

        static void job(void* data, uint32_t index) {
            auto& batch = *static_cast<Batch*>(data);
            try {
                batch.work(index);
            } catch (...) {
                if (!batch.failed.exchange(true)) batch.error = current_failure();
            }
        }
    };

    visc_jobs callbacks_{};
};

} // namespace visc
