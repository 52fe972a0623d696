// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/chain.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/cudawarping.hpp>

#include <map>

namespace perf {

using cv::cuda::GpuMat;

Chain::Chain(const BlobData& data, Library library) : data_(data), library_(library)
{
    const Workload& work = data.workload();
    const cv::Size size = work.params.size;
    std::map<std::pair<int, int>, GpuMat> canvases;
    for (const auto& fit : cv::warpcv::getBlobTransforms(data.images(0), work.params)) {
        GpuMat& canvas = canvases[{fit.contentWidth, fit.contentHeight}];
        if (canvas.empty())
            canvas = GpuMat(size, CV_8UC3, work.params.borderValue);
        const cv::Rect content(fit.contentX, fit.contentY, fit.contentWidth, fit.contentHeight);
        resized_.push_back({canvas, canvas(content)});
    }
    if (work.params.ddepth == CV_16F)
        floatBlob_ = cv::cuda::createContinuous(work.count * 3 * size.height, size.width, CV_32F);
}

int Chain::launchesPerCall() const
{
    return 6 * data_.workload().count + (floatBlob_.empty() ? 0 : 1);
}

void Chain::run(size_t turn, cv::cuda::Stream& stream)
{
    const cv::warpcv::Image2BlobParams& params = data_.workload().params;
    const cv::Scalar mean = params.mean / 255;
    cv::Scalar stddev;
    for (int c = 0; c < 3; ++c)
        stddev[c] = 1 / (255 * params.scalefactor[c]);

    void* blob = data_.blob(turn).data;
    auto* plane = floatBlob_.empty() ? static_cast<float*>(blob) : floatBlob_.ptr<float>();
    const std::vector<GpuMat>& images = data_.images(turn);
    for (size_t i = 0; i < images.size(); ++i) {
        GpuMat planes[3];
        for (GpuMat& view : planes) {
            view = GpuMat(params.size, CV_32F, plane);
            plane += params.size.area();
        }
        Resized& resized = resized_[i];
        if (library_ == Library::Stock) {
            cv::cuda::resize(images[i], resized.content, resized.content.size(), 0, 0,
                             cv::INTER_LINEAR, stream);
            cv::cuda::cvtColor(resized.canvas, rgb_, cv::COLOR_BGR2RGB, 0, stream);
            rgb_.convertTo(floats_, CV_32F, 1 / 255.0, stream);
            cv::cuda::subtract(floats_, mean, floats_, cv::noArray(), -1, stream);
            cv::cuda::divide(floats_, stddev, floats_, 1, -1, stream);
            cv::cuda::split(floats_, planes, stream);
        } else {
            cv::warpcv::resize(images[i], resized.content, resized.content.size(), 0, 0,
                               cv::INTER_LINEAR, stream);
            cv::warpcv::cvtColor(resized.canvas, rgb_, cv::COLOR_BGR2RGB, 0, stream);
            cv::warpcv::convertTo(rgb_, floats_, CV_32F, 1 / 255.0, stream);
            cv::warpcv::subtract(floats_, mean, floats_, cv::noArray(), -1, stream);
            cv::warpcv::divide(floats_, stddev, floats_, 1, -1, stream);
            cv::warpcv::split(floats_, planes, stream);
        }
    }
    if (!floatBlob_.empty()) {
        GpuMat halves(floatBlob_.size(), CV_16S, blob);
        cv::cuda::convertFp16(floatBlob_, halves, stream);
    }
}

} // namespace perf
