// SPDX-License-Identifier: Apache-2.0
// Runs the kernels that select detections, for every call that makes a list of them.
#pragma once

#include "inference/postprocess/tensors.hpp"

namespace cv::warpcv::detail {

class DecodePlan {
public:
    /// `inputs` says where the boxes and scores are, and `param` how to select among them. Throws
    /// for a bad threshold or limit. It reads no pointer.
    DecodePlan(const Caller& caller, const DecodeJob& inputs, const DetectionParams& param);

    const DecodeJob& job() const { return scoring_.decode; }

    size_t workspaceBytes() const;

    /// Checks the transforms and the buffers, which must not overlap `inputs`, and queues the work.
    void run(const Call& call, const Transforms& transforms, const DetectionBuffers& buffers,
             std::vector<MemorySpan> inputs) const;

private:
    size_t counterBytes() const;
    void checkBuffers(const Caller& caller, const DetectionBuffers& buffers,
                      std::vector<MemorySpan> others) const;
    DecodeJob partFrom(int first, int images, const DetectionBuffers& buffers) const;

    ScoringJob scoring_;
};

} // namespace cv::warpcv::detail
