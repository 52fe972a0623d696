"""Checks that a pretrained classifier sees the same in WarpCV's tensor as in its own."""

import sys

import timm
import torch
from bridge import parse_arguments
from recipes import to_pillow

MODEL = "resnet18.a1_in1k"


@torch.no_grad()
def main():
    warpcv, photographs = parse_arguments(__doc__)
    model = timm.create_model(MODEL, pretrained=True).eval()
    own_transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))

    agreeing = 0
    for name, image in photographs.items():
        tensors = (
            own_transform(to_pillow(image))[None],
            torch.from_numpy(warpcv(image, preset="timm")),
        )
        own, fused = (model(tensor)[0] for tensor in tensors)
        best = own.topk(5).indices.tolist()
        same = best == fused.topk(5).indices.tolist()
        agreeing += same
        print(
            f"{name:26} {best!s:27} logits within {(own - fused).abs().max():.1e}",
            "ok" if same else "FAILED",
        )
    print(f"{MODEL}: the same top five, in order, for {agreeing} of {len(photographs)} images")
    return 0 if agreeing == len(photographs) else 1


if __name__ == "__main__":
    sys.exit(main())
