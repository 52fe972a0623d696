// SPDX-License-Identifier: Apache-2.0
// Draws calls at random, roughly as often as programs make them.
#pragma once

#include "survey/trial.hpp"

// A trial on the local variables `draw` and `type`.
#define TRIAL(name, ...) (Trial{name, type, draw.size(), __VA_ARGS__})

namespace perf {

/// The random choices of one call.
class Draw {
public:
    explicit Draw(uint64_t state);

    /// The size of a camera frame, a photograph, a line-scan image or a crop.
    cv::Size size() const { return size_; }

    int type(const std::vector<int>& depths = {CV_8U, CV_16U, CV_16S, CV_16F, CV_32F},
             const std::vector<int>& channels = {1, 2, 3, 4});

    template <class T>
    T oneOf(std::initializer_list<T> choices)
    {
        return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
    }

    /// Returns an index, with a probability in proportion to its weight.
    size_t weighted(const std::vector<double>& weights);

    bool chance(double probability) { return random_.uniform(0.0, 1.0) < probability; }

    int between(int least, int most) { return random_.uniform(least, most + 1); }
    double between(double least, double most) { return random_.uniform(least, most); }

    /// Every doubling is equally likely.
    double scaleBetween(double least, double most);

    /// The odd side of a kernel. Most are small, and one in five is drawn from the whole range.
    int side(int most);

    int border();

    cv::RNG& random() { return random_; }

private:
    cv::RNG random_;
    cv::Size size_;
};

struct Kind {
    double weight; ///< All the kinds' weights add up to about 100.
    Trial (*draw)(Draw& draw);
};

std::vector<Kind> arithmKinds();
std::vector<Kind> reductionKinds();
std::vector<Kind> colorKinds();
std::vector<Kind> warpingKinds();
std::vector<Kind> filterKinds();
std::vector<Kind> detectorKinds();

/// Call number `index` of a seed, and the name of its family.
std::pair<Trial, const char*> drawTrial(unsigned seed, unsigned index);

} // namespace perf
