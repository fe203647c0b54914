using System;

namespace Visc;

public sealed unsafe partial class Scene
{
    /// <summary>
    /// Makes the object a group, or changes its group. It governs its subtree, down to the next group.
    /// </summary>
    public void SetGroup(Id id, LodOptions? options = null)
    {
        var settings = options ?? new LodOptions();
        visc_error error;
        Check.Call(Native.visc_scene_set_group(Handle, id, &settings, &error), &error);
    }

    /// <summary>The objects stay.</summary>
    public void RemoveGroup(Id id)
    {
        visc_error error;
        Check.Call(Native.visc_scene_remove_group(Handle, id, &error), &error);
    }

    public LodOptions GetGroup(Id id)
    {
        var options = new LodOptions();
        visc_error error;
        Check.Call(Native.visc_scene_get_group(Handle, id, &options, &error), &error);
        return options;
    }

    public GroupInfo GetGroupInfo(Id id)
    {
        var info = new GroupInfo();
        visc_error error;
        Check.Call(Native.visc_scene_get_group_info(Handle, id, &info, &error), &error);
        return info;
    }

    /// <summary>Writes as many of the objects drawn at a level as fit, and returns how many there are.</summary>
    public int GetGroupObjects(Id id, int level, Span<Id> ids)
    {
        visc_error error;
        uint count;
        fixed (Id* first = ids)
        {
            var status = Native.visc_scene_get_group_objects(
                Handle, id, level, first, (uint)ids.Length, &count, &error);
            Check.Call(status, &error);
        }
        return (int)count;
    }
}
