// SPDX-License-Identifier: Apache-2.0
// Finds the steps of a parameter that cost far more than their work explains.
#include "survey/survey.hpp"
#include "survey/sweeps.hpp"

#include <cstdio>
#include <regex>

namespace perf {
namespace {

/// The values grow by this factor, and the intervals with a sharp rise are then bisected.
constexpr double kGrowth = 1.41;
constexpr double kSharpRise = 1.8;

/// In microseconds. A sweep ends early once a call takes this long.
constexpr double kLongestCall = 500'000;

class SweepRun {
public:
    explicit SweepRun(const Sweep& sweep) : sweep_(sweep) {}

    void run()
    {
        for (int value = sweep_.first; value < sweep_.last && timeAt(value) < kLongestCall;) {
            const auto grown = static_cast<int>(std::min<double>(value * kGrowth, sweep_.last));
            const int next = std::max(validUpTo(grown), value + sweep_.stride);
            bisect(value, next);
            value = next;
        }
        std::printf(R"({"sweep": "%s", "stride": %d, "power": %d, "last": %d, "times": [)",
                    sweep_.name.c_str(), sweep_.stride, sweep_.power, sweep_.last);
        for (const auto& [value, time] : times_)
            std::printf("%s[%d, %.2f]", value == sweep_.first ? "" : ", ", value, time);
        std::puts("]}");
        std::fflush(stdout);
    }

private:
    int validUpTo(int value) const { return value - (value - sweep_.first) % sweep_.stride; }

    double timeAt(int value)
    {
        double& time = times_[value];
        if (time == 0) {
            const Trial trial = sweep_.at(value);
            time = gpuMicroseconds(PreparedTrial(trial).subject(trial.warpcv), {1, 4});
        }
        return time;
    }

    double riseBetween(int low, int high)
    {
        const double rise = timeAt(high) / timeAt(low);
        return sweep_.power == 0 ? std::max(rise, 1 / rise) : rise;
    }

    void bisect(int low, int high)
    {
        while (riseBetween(low, high) > kSharpRise && high - low > sweep_.stride) {
            const int middle = validUpTo(low + (high - low) / 2);
            if (riseBetween(low, middle) > riseBetween(middle, high))
                high = middle;
            else
                low = middle;
        }
    }

    const Sweep& sweep_;
    std::map<int, double> times_;
};

} // namespace

int runSweeps(const std::string& filter)
{
    prepareGpu();
    for (const Sweep& sweep : allSweeps()) {
        if (std::regex_search(sweep.name, std::regex(filter)))
            SweepRun(sweep).run();
    }
    return 0;
}

} // namespace perf
