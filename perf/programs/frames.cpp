// SPDX-License-Identifier: Apache-2.0
#include "programs/chains.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <chrono>

namespace perf {

using namespace cv;
using cuda::GpuMat;

Frames::Frames(std::vector<Mat> inputs, bool transfers)
    : inputs_(std::move(inputs)), downloaded_(4), notDownloaded_(4)
{
    for (size_t i = 0; !transfers && i < inputs_.size(); ++i)
        resident_.emplace_back(inputs_[i]);
}

Rect Frames::area() const
{
    return {0, 0, inputs_[0].cols - sizeChanges_ % 53 * 2, inputs_[0].rows - sizeChanges_ % 31 * 2};
}

void Frames::upload(int index, GpuMat& image) const
{
    if (resident_.empty())
        image.upload(inputs_[index](area()));
    else
        image = resident_[index](area());
}

void Frames::upload(int index, GpuMat& image, cuda::Stream& stream) const
{
    if (resident_.empty())
        image.upload(inputs_[index](area()), stream);
    else
        image = resident_[index](area());
}

void Frames::download(const GpuMat& image, int index)
{
    if (resident_.empty())
        image.download(downloaded_[index]);
    else
        notDownloaded_[index] = image;
}

void Frames::download(const GpuMat& image, int index, cuda::Stream& stream)
{
    if (resident_.empty())
        image.download(downloaded_[index], stream);
    else
        notDownloaded_[index] = image;
}

std::vector<Mat> Frames::results() const
{
    std::vector<Mat> all = downloaded_;
    for (size_t i = 0; i < all.size(); ++i) {
        if (!notDownloaded_[i].empty())
            notDownloaded_[i].download(all[i]);
    }
    all.emplace_back(kept_.empty() ? Mat() : Mat(kept_));
    all.emplace_back(numbers_);
    return all;
}

/// A 16-bit image has 12 bits.
Mat sceneOf(Size size, int type)
{
    const int levels = CV_MAT_DEPTH(type) == CV_8U ? 256 : 4096;
    Mat scene(size / 40, type);
    Mat noise(size, type);
    randu(scene, Scalar::all(0), Scalar::all(levels - 8));
    randu(noise, Scalar::all(0), Scalar::all(8));
    resize(scene, scene, size, 0, 0, INTER_LINEAR_EXACT);
    return scene + noise;
}

std::vector<Mat> scenesFor(const Chain& chain, Size size)
{
    std::vector<Mat> inputs;
    for (const int type : chain.inputTypes)
        inputs.push_back(sceneOf(size, type));
    return inputs;
}

double microseconds(const std::function<void()>& work)
{
    constexpr int kWarmUps = 10;
    std::vector<double> times(101);
    for (int i = -kWarmUps; i < static_cast<int>(times.size()); ++i) {
        const auto start = std::chrono::steady_clock::now();
        work();
        CV_Assert(cudaDeviceSynchronize() == cudaSuccess);
        times[std::max(i, 0)] =
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                .count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace perf
