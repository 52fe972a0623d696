// SPDX-License-Identifier: Apache-2.0
// The blob benchmarks' cases and their data.
#pragma once

#include "support/reference_kernels.hpp"

#include <opencv2/warpcv.hpp>

#include <string>
#include <vector>

namespace perf {

struct Workload {
    std::string variant; ///< How it differs from a plain resize of 8UC3 BGR to fp32 NCHW RGB.
    std::string name;
    int count;
    cv::Size image;
    bool crops; ///< The batch is cut from one image, at random.
    cv::warpcv::Image2BlobParams params;
    int type = CV_8UC3;
    bool packedRows = false;
    bool againstStock = true;
};

std::vector<Workload> blobWorkloads();

/// Random inputs and output buffers, in enough copies to keep the cache cold.
class BlobData {
public:
    explicit BlobData(Workload workload);

    const Workload& workload() const { return workload_; }
    const std::vector<cv::cuda::GpuMat>& images(size_t turn) const;
    cv::warpcv::BlobBuffer blob(size_t turn) const;

    /// The minimum traffic: the source's 32-byte sectors that have a non-zero weight, and the blob.
    Traffic minimumTraffic(size_t turn) const;

private:
    struct Copy {
        cv::cuda::GpuMat pixels;
        std::vector<cv::cuda::GpuMat> images;
        cv::cuda::GpuMat blob;
    };

    void addCopy();
    size_t sampledBytes() const;

    Workload workload_;
    std::vector<Copy> copies_;
    size_t sampledBytes_ = 0;
};

} // namespace perf
