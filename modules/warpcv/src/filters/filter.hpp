// SPDX-License-Identifier: Apache-2.0
// The Filter objects that the factories return.
#pragma once

#include "filters/pass.hpp"

namespace cv::warpcv::detail {

/// A sequence of passes, each of which reads the previous one's result from scratch.
class Chain {
public:
    Chain& then(const std::vector<Pass>& passes, int times = 1);
    Chain& then(const Chain& other);

    bool empty() const { return stages_.empty(); }
    int64_t passes() const;

    void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const;

private:
    struct Stage {
        std::vector<Pass> passes;
        int times;
    };

    std::vector<Stage> stages_;
};

/// A filter that runs the chain, whose passes must keep the image's type.
Ptr<Filter> filterOf(const Chain& chain, int type);

/// A filter that subtracts one chain's result from the other's. One chain may be empty, and its
/// result is then the source.
Ptr<Filter> differenceOf(const Chain& minuend, const Chain& subtrahend, int type);

} // namespace cv::warpcv::detail
