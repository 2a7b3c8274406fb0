"""As much of Pulumi's own package as fixes write, with its signatures."""


class Resource:
    def __getattr__(self, name):
        return self

    def __getitem__(self, key):
        return self

    def __call__(self, *arguments, **keywords):
        return self

    @classmethod
    def get(cls, resource_name, *arguments, **keywords):
        return Resource()


class CustomResource(Resource):
    pass


class ComponentResource(Resource):
    def __init__(self, t, name, props=None, opts=None):
        pass


class Alias:
    def __init__(self, name=None, type_=None, parent=None, stack=None, project=None):
        pass


class ResourceOptions:
    def __init__(
        self,
        parent=None,
        depends_on=None,
        protect=None,
        provider=None,
        ignore_changes=None,
        aliases=None,
        transformations=None,
        transforms=None,
        replace_on_changes=None,
    ):
        pass

    @staticmethod
    def merge(opts1, opts2):
        if not all(one is None or isinstance(one, ResourceOptions) for one in (opts1, opts2)):
            raise TypeError("only ResourceOptions can be merged")
        return opts2


class Output:
    @staticmethod
    def format(format_string, *args, **kwargs):
        format_string.format(*args, **kwargs)  # raises if a field has no argument
        return Output()

    @staticmethod
    def concat(*args):
        return Output()

    @staticmethod
    def json_dumps(obj, *, indent=None, separators=None, default=None, sort_keys=False):
        return Output()
