package python

import "pulumi-k8s-ls/internal/lang"

var semantics = lang.Semantics{
	Constructor: "__init__", ReceiverIsParameter: true, EmptyIsFalse: true, ComparesContent: true,
	AfterRecord: []string{"__post_init__", "__attrs_post_init__", "model_post_init"},
	HasViews:    true, True: "True", False: "False",
	Hooks: map[string]lang.Hook{
		"__bool__": lang.OwnTruth, "__len__": lang.OwnTruth, "__eq__": lang.OwnEquality, "__ne__": lang.OwnEquality,
		"__new__": lang.OwnMembers, "__init_subclass__": lang.OwnMembers, "__getattribute__": lang.OwnMembers,
		"__setattr__": lang.OwnMembers, "__copy__": lang.OwnMembers, "__deepcopy__": lang.OwnMembers,
		"__get__": lang.OwnAccess, "__set__": lang.OwnAccess,
	},
	Functions: map[string]lang.Operation{
		"dict": lang.MakeObject, "collections.OrderedDict": lang.MakeObject, "list": lang.MakeList, "tuple": lang.MakeTuple,
		"set": lang.Shuffled, "frozenset": lang.Shuffled, "sorted": lang.Shuffled, "reversed": lang.Shuffled,
		"enumerate": lang.Enumerate, "zip": lang.Zip, "range": lang.Range, "len": lang.Length, "str": lang.ToText, "bool": lang.ToBool,
		"getattr": lang.GetMember, "setattr": lang.SetMember, "object.__setattr__": lang.SetMember, "super": lang.Super,
		"typing.cast": lang.Cast, "typing_extensions.cast": lang.Cast,
		"typing.TYPE_CHECKING": lang.Untrue, "vars": lang.AllMembers, "os.getenv": lang.GetOr, "os.environ.get": lang.GetOr,
		"types.SimpleNamespace": lang.MakeNamespace,
		"copy.copy":             lang.Copy, "copy.deepcopy": lang.DeepCopy, "functools.partial": lang.Partial,
		"textwrap.dedent": lang.Tidy, "inspect.cleandoc": lang.Tidy, "types.MappingProxyType": lang.Same,
		"importlib.import_module": lang.LoadModule, "generated._utilities.lazy_import": lang.LoadModule,

		"os.path.join": lang.ResolvePath, "os.path.abspath": lang.ResolvePath, "os.path.realpath": lang.ResolvePath,
		"os.path.normpath": lang.ResolvePath, "os.fspath": lang.Same, "os.path.dirname": lang.ParentPath,
		"pathlib.Path": lang.ResolvePath, "pathlib.PurePath": lang.ResolvePath, "pathlib.PosixPath": lang.ResolvePath,
		"os.getcwd": lang.WorkingFolder, "pathlib.Path.cwd": lang.WorkingFolder, "open": lang.OpenFile,
		"os.listdir": lang.ListNames, "glob.glob": lang.Glob, "glob.iglob": lang.Glob,
		"yaml.safe_load": lang.ParseData, "yaml.safe_load_all": lang.ParseData, "yaml.load": lang.ParseData, "yaml.load_all": lang.ParseData,
		"json.load": lang.ParseData, "json.loads": lang.ParseData,

		"print": lang.Look, "isinstance": lang.IsInstance, "issubclass": lang.Look, "hasattr": lang.Look, "type": lang.Look,
		"any": lang.Look, "all": lang.Look, "int": lang.ToInteger, "float": lang.Look, "sum": lang.Look, "hash": lang.Look,
		"repr": lang.Serialize, "json.dumps": lang.Serialize, "yaml.dump": lang.Serialize, "yaml.safe_dump": lang.Serialize,
		"logging.debug": lang.Look, "logging.info": lang.Look, "logging.warning": lang.Look, "logging.error": lang.Look,

		"property": lang.Property, "functools.cached_property": lang.CachedProperty,
		"staticmethod": lang.StaticMethod, "classmethod": lang.ClassMethod,
		"abc.abstractmethod": lang.Same, "functools.cache": lang.Cached, "functools.lru_cache": lang.Cached,
		"typing.final": lang.Same, "typing.override": lang.Same, "typing_extensions.override": lang.Same, "functools.wraps": lang.Same,
		"dataclasses.dataclass": lang.Record, "typing.NamedTuple": lang.Record, "attrs.define": lang.Model, "attrs.frozen": lang.Model,
		"pydantic.BaseModel": lang.Model, "pydantic.dataclasses.dataclass": lang.Model,
		"pydantic_settings.BaseSettings": lang.Model, "pydantic.BaseSettings": lang.Model,
		"dataclasses.field": lang.Field, "pydantic.Field": lang.Field, "attrs.field": lang.Field,
		"dataclasses.replace": lang.Replace, "dataclasses.asdict": lang.FieldsOf,
		"typing.TypedDict": lang.Dictionary, "typing_extensions.TypedDict": lang.Dictionary,
		"enum.Enum": lang.Enumeration, "enum.IntEnum": lang.TextEnumeration, "enum.StrEnum": lang.TextEnumeration,
		"enum.unique": lang.Same, "enum.auto": lang.Unique,
		"object": lang.PlainBase, "abc.ABC": lang.PlainBase, "typing.Generic": lang.PlainBase, "typing.Protocol": lang.PlainBase,
	},
	OtherBuiltIns: []string{"next", "anext", "iter", "aiter", "filter", "map", "min", "max", "delattr", "eval", "exec"},
	AllMembers:    "__dict__",
	ObjectMethods: map[string]lang.Operation{
		"get": lang.Get, "pop": lang.Take, "setdefault": lang.SetDefault, "update": lang.Update, "clear": lang.Clear,
		"copy": lang.Copy, "keys": lang.Keys, "values": lang.Values, "items": lang.Pairs,
	},
	ListMethods: map[string]lang.Operation{
		"append": lang.Append, "extend": lang.Extend, "insert": lang.Insert, "pop": lang.TakeLast, "clear": lang.Clear,
		"copy": lang.Copy, "index": lang.Look, "count": lang.Look, "sort": lang.Reorder, "reverse": lang.Reorder,
	},
	TextMethods: map[string]lang.Operation{
		"upper": lang.Upper, "lower": lang.Lower, "strip": lang.Trim, "lstrip": lang.Tidy, "rstrip": lang.Tidy,
		"format": lang.Format, "join": lang.Join, "split": lang.Split, "replace": lang.ReplaceAll,
		"startswith": lang.StartsWith, "endswith": lang.EndsWith,
		"joinpath": lang.ResolvePath, "resolve": lang.ResolvePath, "absolute": lang.ResolvePath, "as_posix": lang.Same,
		"iterdir": lang.ListPaths, "glob": lang.Glob, "rglob": lang.GlobBelow,
		"with_name": lang.SiblingPath, "open": lang.OpenFile, "read": lang.ReadFile, "read_text": lang.ReadFile,
	},
	OwnPaths:    map[string]bool{"__file__": false},
	PathMembers: map[string]lang.Operation{"parent": lang.ParentPath, "parents": lang.MakeList},
}
