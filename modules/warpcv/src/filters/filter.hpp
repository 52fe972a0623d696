// SPDX-License-Identifier: Apache-2.0
// The objects that the factories return.
#pragma once

#include "filters/pass.hpp"
#include "opencv2/warpcv/filters.hpp"

namespace cv::warpcv::detail {

/// Checks the images and hands over the result. A subclass sees them only on the device, and apart.
class CheckedFilter : public Filter {
public:
    CheckedFilter(int srcType, int dstDepth) : srcType_(srcType), dstDepth_(dstDepth) {}

    void apply(InputArray src, OutputArray dst, Stream& stream) final;

    virtual void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const = 0;

private:
    int srcType_, dstDepth_;
};

/// Passes that each read the last one's result, which they keep in scratch.
class Chain {
public:
    Chain& then(const std::vector<Pass>& passes, int times = 1);
    Chain& then(const Chain& other);

    bool empty() const { return steps_.empty(); }

    void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const;

private:
    struct Step {
        std::vector<Pass> passes;
        int times;
    };

    std::vector<Step> steps_;
};

Ptr<Filter> filterOf(const Stencil& stencil, int srcType, int dstDepth);

/// Its passes keep the type.
Ptr<Filter> filterOf(const Chain& chain, int type);

/// Subtracts one result from another. One of the chains may be empty, and then gives the source.
Ptr<Filter> differenceOf(const Chain& minuend, const Chain& subtrahend, int type);

} // namespace cv::warpcv::detail
