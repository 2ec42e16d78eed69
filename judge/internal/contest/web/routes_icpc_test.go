package web_test

func init() {
	const (
		closed = "401 401 200 200 200"
		open   = "200 401 200 200 200"
	)
	addRoutes([]routeRow{
		{pattern: "GET /api", running: "200 200 200 200 200"},
		{pattern: "GET /api/{$}", running: "200 200 200 200 200"},
		{pattern: "GET /api/contests", running: closed, public: open},
		{pattern: "GET /api/contests/{$}", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/access", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/account", running: closed, public: "404 401 200 200 200"},
		{pattern: "GET /api/contests/{cid}/state", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/scoreboard", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/event-feed", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/{type}", running: closed, public: open},
		{pattern: "GET /api/contests/{cid}/{type}/{object}", running: closed, public: open},
		{
			pattern: "GET /api/contests/{cid}/submissions/{id}/files",
			running: "401 401 200 404 200", before: "401 401 404 404 404",
		},
		{pattern: "POST /api/contests/{cid}/submissions", running: "401 401 400 400 400"},
		{pattern: "POST /api/contests/{cid}/clarifications", running: "401 401 400 400 400"},

		{pattern: "GET /jury/package.zip", running: "out out 403 403 200"},
		{pattern: "GET /jury/unfinalise", running: "out out 403 403 409"},
		{pattern: "POST /jury/unfinalise", running: "out out 403 403 409"},
	})
	for _, pattern := range []string{"GET /jury/finalise", "POST /jury/finalise"} {
		const asks = "out out 403 403 200"
		addRoutes([]routeRow{{pattern: pattern, running: "out out 403 403 409", over: asks, practice: asks}})
	}
}
