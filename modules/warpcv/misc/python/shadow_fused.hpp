// SPDX-License-Identifier: Apache-2.0
// WarpCV's own calls, for the wrapper generator. Those exported with an underscore are wrapped by a
// function of the Python package, which supplies their defaults.
namespace cv {
namespace warpcv {

CV_EXPORTS_W void resizeConvert(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Size dsize,
                                int ddepth = -1, double scalefactor = 1.0, bool swapRB = false,
                                int interpolation = INTER_LINEAR,
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void resizeConvertWithParams(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                                          Image2BlobParams param,
                                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void hessianMatrix(cuda::GpuMat src, CV_OUT cuda::GpuMat& hxx,
                                CV_OUT cuda::GpuMat& hxy, CV_OUT cuda::GpuMat& hyy,
                                double sigma = 1, int borderMode = BORDER_DEFAULT,
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void hessianEigenvalues(cuda::GpuMat hxx, cuda::GpuMat hxy, cuda::GpuMat hyy,
                                     CV_OUT cuda::GpuMat& larger, CV_OUT cuda::GpuMat& smaller,
                                     cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void gaussianImage(CV_OUT cuda::GpuMat& dst, Size size, Point2d center, Point2d sigma,
                                double peak = 1, int ddepth = CV_32F,
                                cuda::Stream& stream = cuda::Stream::Null());

CV_EXPORTS_W size_t getScratchBytes();
CV_EXPORTS_W size_t getCachedBytes();
CV_EXPORTS_W void releaseScratch();

CV_EXPORTS_AS(_blobFromImagesWithParams)
void blobFromImagesWithParams(std::vector<cuda::GpuMat> images, SharedBlob blob,
                              Image2BlobParams param, cuda::Stream& stream);
CV_EXPORTS_AS(_blobFromWarps)
void blobFromWarps(std::vector<cuda::GpuMat> images, std::vector<AffineWarp> warps, SharedBlob blob,
                   Image2BlobParams param, cuda::Stream& stream);
CV_EXPORTS_AS(_keypointHeatMaps)
void keypointHeatMaps(cuda::GpuMat keypoints, SharedBlob maps, Size size, double sigma, int ddepth,
                      cuda::Stream& stream);
CV_EXPORTS_AS(_adjustLighting)
void adjustLighting(std::vector<cuda::GpuMat> src, CV_IN_OUT std::vector<cuda::GpuMat>& dst,
                    std::vector<Lighting> lighting, ValueRange range, cuda::Stream& stream);
CV_EXPORTS_AS(_adjustLighting)
void adjustLighting(SharedBlob src, SharedBlob dst, std::vector<Lighting> lighting,
                    ValueRange range, cuda::Stream& stream);
CV_EXPORTS_AS(_gaussianBlur)
void gaussianBlur(std::vector<cuda::GpuMat> src, CV_IN_OUT std::vector<cuda::GpuMat>& dst,
                  std::vector<double> sigma, int maxSize, int borderMode, cuda::Stream& stream);
CV_EXPORTS_AS(_gaussianBlur)
void gaussianBlur(SharedBlob src, SharedBlob dst, std::vector<double> sigma, int maxSize,
                  int borderMode, cuda::Stream& stream);
CV_EXPORTS_AS(_addNoise)
void addNoise(std::vector<cuda::GpuMat> src, CV_IN_OUT std::vector<cuda::GpuMat>& dst,
              std::vector<Noise> noise, size_t seed, cuda::Stream& stream);
CV_EXPORTS_AS(_addNoise)
void addNoise(SharedBlob src, SharedBlob dst, std::vector<Noise> noise, size_t seed,
              cuda::Stream& stream);
CV_EXPORTS_AS(_planarToGray)
void planarToGray(std::vector<cuda::GpuMat> src, CV_IN_OUT std::vector<cuda::GpuMat>& dst, int code,
                  cuda::Stream& stream);
CV_EXPORTS_AS(_planarToGray)
void planarToGray(SharedBlob src, SharedBlob dst, int code, cuda::Stream& stream);
CV_EXPORTS_AS(_fillRandom)
void fillRandom(std::vector<cuda::GpuMat> dst, std::vector<Noise> noise, size_t seed,
                cuda::Stream& stream);
CV_EXPORTS_AS(_fillRandom)
void fillRandom(SharedBlob dst, std::vector<Noise> noise, size_t seed, cuda::Stream& stream);

class CV_EXPORTS_W_SIMPLE Detections {
public:
    CV_WRAP Detections();
    CV_WRAP int images() const;
    CV_WRAP int capacity() const;
    CV_WRAP std::vector<std::vector<Detection>>
    download(cuda::Stream& stream = cuda::Stream::Null()) const;
    // This overload must be second, or it would take a stream of None as image 0.
    CV_WRAP std::vector<Detection> download(int image,
                                            cuda::Stream& stream = cuda::Stream::Null()) const;
};

CV_EXPORTS_AS(_decodeDetections)
void decodeDetections(SharedBlob head, std::vector<BlobTransform> transforms,
                      CV_IN_OUT Detections& detections, DetectionParams param,
                      cuda::Stream& stream);
CV_EXPORTS_AS(_imagesFromBlob)
void imagesFromBlob(SharedBlob blob, std::vector<BlobTransform> transforms,
                    CV_IN_OUT std::vector<cuda::GpuMat>& images, Image2BlobParams param, int depth,
                    cuda::Stream& stream);
CV_EXPORTS_AS(_classMapsFromBlob)
void classMapsFromBlob(SharedBlob blob, std::vector<BlobTransform> transforms,
                       CV_IN_OUT std::vector<cuda::GpuMat>& maps, MapParams param,
                       cuda::Stream& stream);
CV_EXPORTS_AS(_mapsFromBlob)
void mapsFromBlob(SharedBlob blob, std::vector<BlobTransform> transforms,
                  CV_IN_OUT std::vector<cuda::GpuMat>& maps, MapParams param, cuda::Stream& stream);
CV_EXPORTS_AS(_masksFromBlob)
void masksFromBlob(SharedBlob prototypes, SharedBlob head, Detections detections, int image,
                   int slots, BlobTransform transform, CV_IN_OUT cuda::GpuMat& masks,
                   DetectionParams param, cuda::Stream& stream);

class CV_EXPORTS_W JpegDecoder {
public:
    CV_WRAP JpegDecoder(size_t maxPixels);
};

} // namespace warpcv
} // namespace cv
