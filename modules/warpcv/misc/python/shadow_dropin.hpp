// SPDX-License-Identifier: Apache-2.0
// The drop-in functions, for OpenCV's wrapper generator, which gives an InputArray a GpuMat
// overload only inside cv::cuda. This header is parsed and never compiled. The constants get their
// values from the real headers.
namespace cv {
namespace warpcv {

enum {
    ALPHA_ATOP,
    ALPHA_ATOP_PREMUL,
    ALPHA_IN,
    ALPHA_IN_PREMUL,
    ALPHA_OUT,
    ALPHA_OUT_PREMUL,
    ALPHA_OVER,
    ALPHA_OVER_PREMUL,
    ALPHA_PLUS,
    ALPHA_PLUS_PREMUL,
    ALPHA_PREMUL,
    ALPHA_XOR,
    ALPHA_XOR_PREMUL,
    COLOR_BayerBG2BGR_MHT,
    COLOR_BayerBG2GRAY_MHT,
    COLOR_BayerBG2RGB_MHT,
    COLOR_BayerGB2BGR_MHT,
    COLOR_BayerGB2GRAY_MHT,
    COLOR_BayerGB2RGB_MHT,
    COLOR_BayerGR2BGR_MHT,
    COLOR_BayerGR2GRAY_MHT,
    COLOR_BayerGR2RGB_MHT,
    COLOR_BayerRG2BGR_MHT,
    COLOR_BayerRG2GRAY_MHT,
    COLOR_BayerRG2RGB_MHT,
    FIRST_ORDER_MOMENTS,
    SECOND_ORDER_MOMENTS,
    THIRD_ORDER_MOMENTS,
    INTER_MATCH_CPU,
    COLOR_RGB2YUV_NV12,
    COLOR_BGR2YUV_NV12,
    COLOR_RGB2YUV_NV21,
    COLOR_BGR2YUV_NV21,
    COLOR_RGBA2YUV_NV12,
    COLOR_BGRA2YUV_NV12,
    COLOR_RGBA2YUV_NV21,
    COLOR_BGRA2YUV_NV21
};

// algebra.hpp
CV_EXPORTS_W void gemm(cuda::GpuMat src1, cuda::GpuMat src2, double alpha, cuda::GpuMat src3,
                       double beta, CV_OUT cuda::GpuMat& dst, int flags = 0,
                       cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void mulSpectrums(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                               int flags, bool conjB = false,
                               cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void mulAndScaleSpectrums(cuda::GpuMat src1, cuda::GpuMat src2,
                                       CV_OUT cuda::GpuMat& dst, int flags, float scale,
                                       bool conjB = false,
                                       cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void dft(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Size dft_size, int flags = 0,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Ptr<cuda::DFT> createDFT(Size dft_size, int flags);
CV_EXPORTS_W Ptr<cuda::Convolution> createConvolution(Size user_block_size = Size());

// arithm.hpp
CV_EXPORTS_W void add(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                      cuda::GpuMat mask = cuda::GpuMat(), int dtype = -1,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void subtract(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                           cuda::GpuMat mask = cuda::GpuMat(), int dtype = -1,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void multiply(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                           double scale = 1, int dtype = -1,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void divide(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                         double scale = 1, int dtype = -1,
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void absdiff(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void addWeighted(cuda::GpuMat src1, double alpha, cuda::GpuMat src2, double beta,
                              double gamma, CV_OUT cuda::GpuMat& dst, int dtype = -1,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void scaleAdd(cuda::GpuMat src1, double alpha, cuda::GpuMat src2,
                           CV_OUT cuda::GpuMat& dst, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void abs(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void sqr(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void sqrt(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                       cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void exp(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void log(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void pow(cuda::GpuMat src, double power, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void compare(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst, int cmpop,
                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void min(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void max(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W double threshold(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, double thresh,
                              double maxval, int type, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void inRange(cuda::GpuMat src, const Scalar& lowerb, const Scalar& upperb,
                          CV_OUT cuda::GpuMat& dst, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_not(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                              cuda::GpuMat mask = cuda::GpuMat(),
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_and(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                              cuda::GpuMat mask = cuda::GpuMat(),
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_or(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                             cuda::GpuMat mask = cuda::GpuMat(),
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_xor(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                              cuda::GpuMat mask = cuda::GpuMat(),
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void lshift(cuda::GpuMat src, Scalar val, CV_OUT cuda::GpuMat& dst,
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void rshift(cuda::GpuMat src, Scalar val, CV_OUT cuda::GpuMat& dst,
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void addWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                cuda::GpuMat mask = cuda::GpuMat(), int dtype = -1,
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void subtractWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                     cuda::GpuMat mask = cuda::GpuMat(), int dtype = -1,
                                     cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void multiplyWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                     double scale = 1, int dtype = -1,
                                     cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void divideWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                   double scale = 1, int dtype = -1,
                                   cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void absdiffWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                    cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void compareWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                    int cmpop, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void minWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void maxWithScalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_and_with_scalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                          cuda::GpuMat mask = cuda::GpuMat(),
                                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_or_with_scalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                         cuda::GpuMat mask = cuda::GpuMat(),
                                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void bitwise_xor_with_scalar(cuda::GpuMat src1, Scalar src2, CV_OUT cuda::GpuMat& dst,
                                          cuda::GpuMat mask = cuda::GpuMat(),
                                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void magnitude(cuda::GpuMat x, cuda::GpuMat y, CV_OUT cuda::GpuMat& magnitude,
                            cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void magnitude(cuda::GpuMat xy, CV_OUT cuda::GpuMat& magnitude,
                            cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void magnitudeSqr(cuda::GpuMat x, cuda::GpuMat y, CV_OUT cuda::GpuMat& magnitude,
                               cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void magnitudeSqr(cuda::GpuMat xy, CV_OUT cuda::GpuMat& magnitude,
                               cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void phase(cuda::GpuMat x, cuda::GpuMat y, CV_OUT cuda::GpuMat& angle,
                        bool angleInDegrees = false, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void phase(cuda::GpuMat xy, CV_OUT cuda::GpuMat& angle, bool angleInDegrees = false,
                        cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void cartToPolar(cuda::GpuMat x, cuda::GpuMat y, CV_OUT cuda::GpuMat& magnitude,
                              CV_OUT cuda::GpuMat& angle, bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void cartToPolar(cuda::GpuMat xy, CV_OUT cuda::GpuMat& magnitude,
                              CV_OUT cuda::GpuMat& angle, bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void cartToPolar(cuda::GpuMat xy, CV_OUT cuda::GpuMat& magnitudeAngle,
                              bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void polarToCart(cuda::GpuMat magnitude, cuda::GpuMat angle, CV_OUT cuda::GpuMat& x,
                              CV_OUT cuda::GpuMat& y, bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void polarToCart(cuda::GpuMat magnitude, cuda::GpuMat angle, CV_OUT cuda::GpuMat& xy,
                              bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void polarToCart(cuda::GpuMat magnitudeAngle, CV_OUT cuda::GpuMat& xy,
                              bool angleInDegrees = false,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void convertTo(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int rtype, double alpha = 1,
                            double beta = 0, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void setTo(CV_IN_OUT cuda::GpuMat& image, Scalar value,
                        cuda::GpuMat mask = cuda::GpuMat(),
                        cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void copyTo(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                         cuda::GpuMat mask = cuda::GpuMat(),
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Ptr<cuda::LookUpTable> createLookUpTable(Mat lut);

// color.hpp
CV_EXPORTS_W void cvtColor(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int code, int dcn = 0,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void cvtColorTwoPlane(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                                   int code, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void demosaicing(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int code, int dcn = -1,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void gammaCorrection(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, bool forward = true,
                                  cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void alphaComp(cuda::GpuMat img1, cuda::GpuMat img2, CV_OUT cuda::GpuMat& dst,
                            int alpha_op, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void blendLinear(cuda::GpuMat img1, cuda::GpuMat img2, cuda::GpuMat weights1,
                              cuda::GpuMat weights2, CV_OUT cuda::GpuMat& result,
                              cuda::Stream& stream = cuda::Stream::Null());

// features.hpp
CV_EXPORTS_W Ptr<cuda::CannyEdgeDetector> createCannyEdgeDetector(double low_thresh,
                                                                  double high_thresh,
                                                                  int apperture_size = 3,
                                                                  bool L2gradient = false);
CV_EXPORTS_W Ptr<cuda::CornernessCriteria> createHarrisCorner(int srcType, int blockSize, int ksize,
                                                              double k,
                                                              int borderType = BORDER_REFLECT101);
CV_EXPORTS_W Ptr<cuda::CornernessCriteria>
createMinEigenValCorner(int srcType, int blockSize, int ksize, int borderType = BORDER_REFLECT101);
CV_EXPORTS_W Ptr<cuda::CornersDetector>
createGoodFeaturesToTrackDetector(int srcType, int maxCorners = 1000, double qualityLevel = 0.01,
                                  double minDistance = 0.0, int blockSize = 3,
                                  bool useHarrisDetector = false, double harrisK = 0.04);
CV_EXPORTS_W Ptr<cuda::TemplateMatching> createTemplateMatching(int srcType, int method,
                                                                Size user_block_size = Size());

// filters.hpp
CV_EXPORTS_W Ptr<cuda::Filter> createLinearFilter(int srcType, int dstType, Mat kernel,
                                                  Point anchor = Point(-1, -1),
                                                  int borderMode = BORDER_DEFAULT,
                                                  Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createLaplacianFilter(int srcType, int dstType, int ksize = 1,
                                                     double scale = 1,
                                                     int borderMode = BORDER_DEFAULT,
                                                     Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createSeparableLinearFilter(int srcType, int dstType, Mat rowKernel,
                                                           Mat columnKernel,
                                                           Point anchor = Point(-1, -1),
                                                           int rowBorderMode = BORDER_DEFAULT,
                                                           int columnBorderMode = -1);
CV_EXPORTS_W Ptr<cuda::Filter>
createDerivFilter(int srcType, int dstType, int dx, int dy, int ksize, bool normalize = false,
                  double scale = 1, int rowBorderMode = BORDER_DEFAULT, int columnBorderMode = -1);
CV_EXPORTS_W Ptr<cuda::Filter> createSobelFilter(int srcType, int dstType, int dx, int dy,
                                                 int ksize = 3, double scale = 1,
                                                 int rowBorderMode = BORDER_DEFAULT,
                                                 int columnBorderMode = -1);
CV_EXPORTS_W Ptr<cuda::Filter> createScharrFilter(int srcType, int dstType, int dx, int dy,
                                                  double scale = 1,
                                                  int rowBorderMode = BORDER_DEFAULT,
                                                  int columnBorderMode = -1);
CV_EXPORTS_W Ptr<cuda::Filter> createGaussianFilter(int srcType, int dstType, Size ksize,
                                                    double sigma1, double sigma2 = 0,
                                                    int rowBorderMode = BORDER_DEFAULT,
                                                    int columnBorderMode = -1);
CV_EXPORTS_W Ptr<cuda::Filter> createBoxFilter(int srcType, int dstType, Size ksize,
                                               Point anchor = Point(-1, -1),
                                               int borderMode = BORDER_DEFAULT,
                                               Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createRowSumFilter(int srcType, int dstType, int ksize,
                                                  int anchor = -1, int borderMode = BORDER_DEFAULT,
                                                  Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createColumnSumFilter(int srcType, int dstType, int ksize,
                                                     int anchor = -1,
                                                     int borderMode = BORDER_DEFAULT,
                                                     Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createMorphologyFilter(int op, int srcType, Mat kernel,
                                                      Point anchor = Point(-1, -1),
                                                      int iterations = 1);
CV_EXPORTS_W Ptr<cuda::Filter> createBoxMaxFilter(int srcType, Size ksize,
                                                  Point anchor = Point(-1, -1),
                                                  int borderMode = BORDER_DEFAULT,
                                                  Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createBoxMinFilter(int srcType, Size ksize,
                                                  Point anchor = Point(-1, -1),
                                                  int borderMode = BORDER_DEFAULT,
                                                  Scalar borderVal = Scalar::all(0));
CV_EXPORTS_W Ptr<cuda::Filter> createMedianFilter(int srcType, int windowSize, int partition = 128);

// histograms.hpp
CV_EXPORTS_W void calcHist(cuda::GpuMat src, CV_OUT cuda::GpuMat& hist,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void calcHist(cuda::GpuMat src, cuda::GpuMat mask, CV_OUT cuda::GpuMat& hist,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void equalizeHist(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                               cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Ptr<cuda::CLAHE> createCLAHE(double clipLimit = 40.0, Size tileGridSize = Size(8, 8));
CV_EXPORTS_W void evenLevels(CV_OUT cuda::GpuMat& levels, int nLevels, int lowerLevel,
                             int upperLevel, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void histEven(cuda::GpuMat src, CV_OUT cuda::GpuMat& hist, int histSize,
                           int lowerLevel, int upperLevel,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void histRange(cuda::GpuMat src, CV_OUT cuda::GpuMat& hist, cuda::GpuMat levels,
                            cuda::Stream& stream = cuda::Stream::Null());

// hough.hpp
CV_EXPORTS_W Ptr<cuda::HoughLinesDetector> createHoughLinesDetector(float rho, float theta,
                                                                    int threshold,
                                                                    bool doSort = false,
                                                                    int maxLines = 4096);
CV_EXPORTS_W Ptr<cuda::HoughSegmentDetector>
createHoughSegmentDetector(float rho, float theta, int minLineLength, int maxLineGap,
                           int maxLines = 4096, int threshold = -1);
CV_EXPORTS_W Ptr<cuda::HoughCirclesDetector>
createHoughCirclesDetector(float dp, float minDist, int cannyThreshold, int votesThreshold,
                           int minRadius, int maxRadius, int maxCircles = 4096);
CV_EXPORTS_W Ptr<GeneralizedHoughBallard> createGeneralizedHoughBallard();
CV_EXPORTS_W Ptr<GeneralizedHoughGuil> createGeneralizedHoughGuil();

// layout.hpp
CV_EXPORTS_W void merge(const std::vector<cuda::GpuMat>& src, CV_OUT cuda::GpuMat& dst,
                        cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void split(cuda::GpuMat src, CV_OUT std::vector<cuda::GpuMat>& dst,
                        cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void transpose(cuda::GpuMat src1, CV_OUT cuda::GpuMat& dst,
                            cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void flip(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int flipCode,
                       cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void copyMakeBorder(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int top, int bottom,
                                 int left, int right, int borderType, Scalar value = Scalar(),
                                 cuda::Stream& stream = cuda::Stream::Null());

// reduce.hpp
CV_EXPORTS_W Scalar sum(cuda::GpuMat src, cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void calcSum(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                          cuda::GpuMat mask = cuda::GpuMat(),
                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Scalar absSum(cuda::GpuMat src, cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void calcAbsSum(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                             cuda::GpuMat mask = cuda::GpuMat(),
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Scalar sqrSum(cuda::GpuMat src, cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void calcSqrSum(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                             cuda::GpuMat mask = cuda::GpuMat(),
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void meanStdDev(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, cuda::GpuMat mask,
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void meanStdDev(cuda::GpuMat mtx, CV_OUT cuda::GpuMat& dst,
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W double norm(cuda::GpuMat src1, int normType, cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void calcNorm(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int normType,
                           cuda::GpuMat mask = cuda::GpuMat(),
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W double norm(cuda::GpuMat src1, cuda::GpuMat src2, int normType = NORM_L2);
CV_EXPORTS_W void calcNormDiff(cuda::GpuMat src1, cuda::GpuMat src2, CV_OUT cuda::GpuMat& dst,
                               int normType = NORM_L2, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void normalize(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, double alpha, double beta,
                            int norm_type, int dtype, cuda::GpuMat mask = cuda::GpuMat(),
                            cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void minMax(cuda::GpuMat src, CV_OUT double* minVal, CV_OUT double* maxVal,
                         cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void findMinMax(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                             cuda::GpuMat mask = cuda::GpuMat(),
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void minMaxLoc(cuda::GpuMat src, CV_OUT double* minVal, CV_OUT double* maxVal,
                            CV_OUT Point* minLoc, CV_OUT Point* maxLoc,
                            cuda::GpuMat mask = cuda::GpuMat());
CV_EXPORTS_W void findMinMaxLoc(cuda::GpuMat src, CV_OUT cuda::GpuMat& minMaxVals,
                                CV_OUT cuda::GpuMat& loc, cuda::GpuMat mask = cuda::GpuMat(),
                                cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W int countNonZero(cuda::GpuMat src);
CV_EXPORTS_W void countNonZero(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                               cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void reduce(cuda::GpuMat mtx, CV_OUT cuda::GpuMat& vec, int dim, int reduceOp,
                         int dtype = -1, cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void integral(cuda::GpuMat src, CV_OUT cuda::GpuMat& sum,
                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void sqrIntegral(cuda::GpuMat src, CV_OUT cuda::GpuMat& sqsum,
                              cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void rectStdDev(cuda::GpuMat src, cuda::GpuMat sqr, CV_OUT cuda::GpuMat& dst,
                             Rect rect, cuda::Stream& stream = cuda::Stream::Null());

// shapes.hpp
CV_EXPORTS_W void connectedComponents(cuda::GpuMat image, CV_OUT cuda::GpuMat& labels,
                                      int connectivity = 8, int ltype = CV_32S,
                                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W int numMoments(cuda::MomentsOrder order);
CV_EXPORTS_W void spatialMoments(cuda::GpuMat src, CV_OUT cuda::GpuMat& moments,
                                 bool binaryImage = false,
                                 cuda::MomentsOrder order = cuda::THIRD_ORDER_MOMENTS,
                                 int momentsType = CV_64F,
                                 cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W Moments convertSpatialMoments(Mat spatialMoments, cuda::MomentsOrder order,
                                           int momentsType);
CV_EXPORTS_W Moments moments(cuda::GpuMat src, bool binaryImage = false,
                             cuda::MomentsOrder order = cuda::THIRD_ORDER_MOMENTS,
                             int momentsType = CV_64F);

// smoothing.hpp
CV_EXPORTS_W void bilateralFilter(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int kernel_size,
                                  float sigma_color, float sigma_spatial,
                                  int borderMode = BORDER_DEFAULT,
                                  cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void meanShiftFiltering(
    cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void meanShiftProc(
    cuda::GpuMat src, CV_OUT cuda::GpuMat& dstr, CV_OUT cuda::GpuMat& dstsp, int sp, int sr,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void meanShiftSegmentation(
    cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, int sp, int sr, int minsize,
    TermCriteria criteria = TermCriteria(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1),
    cuda::Stream& stream = cuda::Stream::Null());

// warping.hpp
CV_EXPORTS_W void resize(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Size dsize, double fx = 0,
                         double fy = 0, int interpolation = INTER_LINEAR,
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void remap(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, cuda::GpuMat xmap,
                        cuda::GpuMat ymap, int interpolation, int borderMode = BORDER_CONSTANT,
                        Scalar borderValue = Scalar(), cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void warpAffine(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Mat M, Size dsize,
                             int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                             Scalar borderValue = Scalar(),
                             cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void warpPerspective(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Mat M, Size dsize,
                                  int flags = INTER_LINEAR, int borderMode = BORDER_CONSTANT,
                                  Scalar borderValue = Scalar(),
                                  cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void buildWarpAffineMaps(Mat M, bool inverse, Size dsize, CV_OUT cuda::GpuMat& xmap,
                                      CV_OUT cuda::GpuMat& ymap,
                                      cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void buildWarpPerspectiveMaps(Mat M, bool inverse, Size dsize,
                                           CV_OUT cuda::GpuMat& xmap, CV_OUT cuda::GpuMat& ymap,
                                           cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void rotate(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst, Size dsize, double angle,
                         double xShift = 0, double yShift = 0, int interpolation = INTER_LINEAR,
                         cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void pyrDown(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                          cuda::Stream& stream = cuda::Stream::Null());
CV_EXPORTS_W void pyrUp(cuda::GpuMat src, CV_OUT cuda::GpuMat& dst,
                        cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv
