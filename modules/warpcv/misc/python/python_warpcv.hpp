// SPDX-License-Identifier: Apache-2.0
// The types and functions that Python needs beyond the C++ interface. The wrapper generator parses
// this header, and cv2 compiles it, perhaps as C++11.
#ifndef OPENCV_WARPCV_PYTHON_HPP
#define OPENCV_WARPCV_PYTHON_HPP

#include "opencv2/warpcv.hpp"

namespace cv {
namespace warpcv {

/** A blob whose copies share its memory. The first call that writes it allocates it, and later
 * calls write it in place.
 */
class CV_EXPORTS_W_SIMPLE SharedBlob {
public:
    CV_WRAP SharedBlob() : tensor_(makePtr<cuda::GpuMatND>()) {}

    CV_WRAP static SharedBlob fromDLPack(size_t address)
    {
        SharedBlob blob;
        blob.tensor_ = blobFromDLPack(tensorAt(address), &blob.depth);
        return blob;
    }

    CV_WRAP size_t toDLPack() const { return addressOf(warpcv::toDLPack(tensor_, depth)); }
    CV_WRAP size_t cudaPtr() const { return addressOf(tensor_->getDevicePtr()); }
    CV_WRAP std::vector<int> shape() const { return {tensor_->size.begin(), tensor_->size.end()}; }

#ifndef OPENCV_BINDINGS_PARSER
    static size_t addressOf(const void* pointer)
    {
        return reinterpret_cast<size_t>(pointer);
    }

    static DLManagedTensor* tensorAt(size_t address)
    {
        return reinterpret_cast<DLManagedTensor*>(address); // NOLINT(performance-no-int-to-ptr)
    }

    operator BlobInput() const
    {
        BlobInput input(*tensor_);
        input.depth = depth;
        return input;
    }

    operator Batch() const
    {
        return {this->operator BlobInput(), datalayout};
    }
    operator BlobOutput() const
    {
        return output<BlobOutput>();
    }
    operator BatchOutput() const
    {
        return output<BatchOutput>();
    }
#endif

    CV_PROP_RW int depth = -1; //!< An ElementDepth.
    CV_PROP_RW int datalayout = DNN_LAYOUT_NCHW;

private:
    template <class Output>
    Output output() const
    {
        return tensor_->empty() ? Output(*tensor_) : Output(*tensor_, 0);
    }

    Ptr<cuda::GpuMatND> tensor_;
};

CV_EXPORTS_AS(_imageFromDLPack) inline cuda::GpuMat imageAtAddress(size_t address)
{
    return imageFromDLPack(SharedBlob::tensorAt(address));
}

CV_EXPORTS_AS(_imageToDLPack) inline size_t addressOfImage(const cuda::GpuMat& image)
{
    return SharedBlob::addressOf(toDLPack(image));
}

CV_EXPORTS_AS(swapChannels)
inline void swapChannelsBy(CV_IN_OUT cuda::GpuMat& image, const Vec4i& dstOrder,
                           cuda::Stream& stream = cuda::Stream::Null())
{
    warpcv::swapChannels(image, dstOrder.val, stream);
}

CV_EXPORTS_AS(getFaceAlignment)
inline Mat faceAlignmentOf(const std::vector<Point2f>& landmarks, int side = 112)
{
    return Mat(getFaceAlignment(landmarks, side));
}

CV_EXPORTS_AS(_blobFromYuv)
inline void blobFromYuv(const std::vector<cuda::GpuMat>& images, int format, int matrix, int range,
                        const SharedBlob& blob, const Image2BlobParams& param, cuda::Stream& stream)
{
    std::vector<ImageView> views;
    views.reserve(images.size());
    for (const cuda::GpuMat& image : images)
        views.push_back(yuvView(format, image, matrix, range));
    blobFromViews(views, blob, param, stream);
}

/** `rows` is a continuous matrix of doubles, with a box or a matrix in each row. */
CV_EXPORTS_AS(_blobFromRegions)
inline void blobFromRows(const cuda::GpuMat& image, const Mat& rows, const SharedBlob& blob,
                         const Image2BlobParams& param, cuda::Stream& stream)
{
    CV_Assert(rows.type() == CV_64FC1 && rows.isContinuous());
    const auto* affine = rows.ptr<Matx23d>();
    const auto* perspective = rows.ptr<Matx33d>();
    const auto* boxes = rows.ptr<Rect2d>();
    if (rows.cols == REGION_AFFINE)
        blobFromRegions(image, std::vector<Matx23d>(affine, affine + rows.rows), blob, param,
                        stream);
    else if (rows.cols == REGION_PERSPECTIVE)
        blobFromRegions(image, std::vector<Matx33d>(perspective, perspective + rows.rows), blob,
                        param, stream);
    else if (rows.cols == REGION_BOX)
        blobFromRegions(image, std::vector<Rect2f>(boxes, boxes + rows.rows), blob, param, stream);
    else
        CV_Error(Error::StsBadSize, "a region must be a box, or a 2x3 or 3x3 matrix");
}

CV_EXPORTS_AS(_blobFromDetections)
inline void blobFromDetections(const cuda::GpuMat& image, const Detections& detections, int index,
                               int slots, const SharedBlob& blob, const Image2BlobParams& param,
                               cuda::Stream& stream)
{
    blobFromRegions(image, detections.regions(index, slots), blob, param, stream);
}

// These take pointers to Python's own GpuMats: a copy would share their memory, and prevent its
// reuse.
CV_EXPORTS_AS(_decodeJpeg)
inline void decodeJpeg(const Ptr<JpegDecoder>& decoder, const Mat& file,
                       const Ptr<cuda::GpuMat>& image, int flags, cuda::Stream& stream)
{
    decoder->decode(file, *image, flags, stream);
}

CV_EXPORTS_AS(_decodeJpegs)
inline std::vector<std::string> decodeJpegs(const Ptr<JpegDecoder>& decoder,
                                            const std::vector<Mat>& files,
                                            const std::vector<Ptr<cuda::GpuMat>>& images, int flags,
                                            cuda::Stream& stream)
{
    CV_Assert(images.size() == files.size());
    std::vector<cuda::GpuMat> borrowed(images.size());
    const auto exchange = [&] {
        for (size_t i = 0; i < images.size(); ++i)
            images[i]->swap(borrowed[i]);
    };
    std::vector<std::string> errors;
    exchange();
    try {
        decoder->decodeBatch(files, borrowed, errors, flags, stream);
    } catch (...) {
        exchange();
        throw;
    }
    exchange();
    return errors;
}

} // namespace warpcv
} // namespace cv

#endif
