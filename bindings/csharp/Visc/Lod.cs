using System;
using System.Text;

namespace Visc;

/// <summary>Levels of detail without a scene.</summary>
public static unsafe class Lod
{
    /// <summary>The level of what is not drawn, or not named as a level.</summary>
    public const int None = Native.VISC_LEVEL_NONE;

    /// <summary>The level of what is not forced, or not chosen yet.</summary>
    public const int Auto = Native.VISC_LEVEL_AUTO;

    /// <summary>Writes how much of the view's height each world sphere spans, times `bias`.</summary>
    public static void Measure(View view, Strided<Sphere> spheres, Span<float> shares, float bias = 1)
    {
        Check.Length(nameof(shares), shares.Length, spheres.Length);
        visc_error error;
        fixed (void* first = spheres, results = shares)
        {
            var status = Native.visc_lod_measure(
                &view, bias, (Sphere*)first, spheres.Count, spheres.Stride, (float*)results, &error);
            Check.Call(status, &error);
        }
    }

    /// <summary>With hysteresis, `choices` holds the last frame's; start their levels at <see cref="Auto"/>.</summary>
    public static void Choose(LodOptions options, uint levelMask, Strided<float> shares, Span<LodChoice> choices)
    {
        Check.Length(nameof(choices), choices.Length, shares.Length);
        visc_error error;
        fixed (void* first = shares, results = choices)
        {
            var status = Native.visc_lod_choose(
                &options, levelMask, (float*)first, shares.Count, shares.Stride, (LodChoice*)results, &error);
            Check.Call(status, &error);
        }
    }

    /// <summary>The number in a name such as Rock_LOD1, or <see cref="None"/>.</summary>
    public static int LevelFromName(string name)
    {
        fixed (byte* text = Encoding.UTF8.GetBytes(name + '\0')) return Native.visc_lod_level_from_name(text);
    }
}
